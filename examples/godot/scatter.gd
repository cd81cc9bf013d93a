extends RefCounted
## Deals the pieces out in rows round the picture's place, with none on another.

const Game: GDScript = preload("res://game.gd")
const Piece: GDScript = preload("res://puzzles/runtime/jigsaw_piece.gd")


## `aspect` is the table's width over its height.
static func deal(game: Game, aspect: float) -> void:
	# Figures and other large pieces come first, so that they share their rows.
	var order: Dictionary = {}
	for piece: Piece in game.pieces:
		order[piece] = maxf(roundf(_side(piece) / game.cell_size), 2.0) + randf()
	var dealt: Array = order.keys()
	dealt.sort_custom(func(a: Node, b: Node) -> bool: return order[a] > order[b])

	var board: Rect2 = Rect2(Vector2.ZERO, game.size).grow(0.2 * game.cell_size)
	var span: Vector2 = Vector2(aspect, 1.0) * sqrt(board.get_area() / aspect)
	var middles: Array[Vector2] = []
	while middles.size() < dealt.size():
		span *= 1.02
		middles = _in_rows(dealt, Rect2((game.size - span) / 2.0, span), board)
	for at: int in dealt.size():
		var piece: Piece = dealt[at]
		piece.rotation = randi_range(0, 3) * Game.QUARTER if game.turning else 0.0
		piece.position = middles[at] - piece.bounds.get_center().rotated(piece.rotation)


## The middles of the pieces that fit on the table, clear of the board.
static func _in_rows(dealt: Array, table: Rect2, board: Rect2) -> Array[Vector2]:
	var middles: Array[Vector2] = []
	var corner: Vector2 = table.position
	var bottom: float = corner.y
	while middles.size() < dealt.size():
		var square: Rect2 = Rect2(corner, Vector2.ONE * _side(dealt[middles.size()]))
		if square.end.y > table.end.y:
			break
		if square.intersects(board):
			square.position.x = board.end.x
		if square.end.x > table.end.x:
			bottom = maxf(bottom, corner.y + square.size.y / 4.0)
			corner = Vector2(table.position.x, bottom)
		else:
			middles.append(square.get_center())
			corner.x = square.end.x
			bottom = maxf(bottom, square.end.y)
	return middles


## Of the square that a piece needs, however it is turned.
static func _side(piece: Piece) -> float:
	return maxf(piece.bounds.size.x, piece.bounds.size.y)
