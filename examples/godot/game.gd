extends "res://puzzles/runtime/jigsaw_puzzle.gd"
## The rules: pieces snap to their neighbours and to their places, and joined ones move as one.

signal moved
signal solved

const QUARTER: float = PI / 2.0
## How near a piece snaps, in cells.
const SNAP: float = 0.25

var turning: bool
var held: Array[Piece] = []


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, 0.25))


func count_placed() -> int:
	return pieces.filter(_is_placed).size()


func is_solved() -> bool:
	return pieces.all(_is_placed)


func pick_up(piece: Piece) -> void:
	if piece and not _is_placed(piece):
		for id: int in piece.group:
			held.append(pieces[id])
			pieces[id].lifted = true


func drag(by: Vector2) -> void:
	for piece: Piece in held:
		piece.position += by


func turn(about: Vector2) -> void:
	for piece: Piece in held if turning else []:
		piece.position = about - (piece.position - about).orthogonal()
		piece.rotation = (_quarters(piece) + 1) % 4 * QUARTER


func put_down() -> void:
	if not held:
		return
	var body: Array = _fitting() + held
	var anchor: Piece = body[0]
	var is_home: bool = body.size() == pieces.size() or body.any(_is_near_home)
	for piece: Piece in body:
		piece.position = piece.home if is_home else _beside(piece, anchor)
		piece.rotation = 0.0 if is_home else anchor.rotation
		piece.lifted = true

	# Placed pieces lie lowest and large groups next, so that no piece is lost under one.
	var under: int = 0
	for piece: Piece in [] if is_home else pieces:
		under += int(not piece.lifted and (_is_placed(piece) or piece.group.size() > body.size()))
	for piece: Piece in body:
		piece.lifted = false
		move_child(piece, under)
	held.clear()
	moved.emit()
	if is_solved():
		create_tween().tween_property(self, "finish", 1.0, 2.0)
		solved.emit()


## Lengths are in cells from a piece's place, so a save outlasts a change of the picture's size.
func save() -> Array:
	var saved: Array = []
	for piece: Piece in get_children():
		var away: Vector2 = (piece.position - piece.home) / cell_size
		saved.append([piece.id, away.x, away.y, _quarters(piece)])
	return saved


## False if it is no save of this puzzle.
func restore(saved: Array) -> bool:
	if saved.size() != pieces.size():
		return false
	for entry: Array in saved:
		var piece: Piece = pieces[int(entry[0])]
		piece.position = piece.home + Vector2(entry[1], entry[2]) * cell_size
		piece.rotation = entry[3] * QUARTER
		piece.move_to_front()
	return true


## The pieces of each group that the held ones would join.
func _fitting() -> Array:
	var found: Dictionary = {}
	for piece: Piece in held:
		for neighbor: int in piece.neighbors:
			var other: Piece = pieces[neighbor]
			if other.lifted or found.has(other) or _quarters(other) != _quarters(piece):
				continue
			if _is_near(other.position, _beside(other, piece)):
				for id: int in other.group:
					found[pieces[id]] = true
	return found.keys()


func _is_near(a: Vector2, b: Vector2) -> bool:
	return a.distance_to(b) < SNAP * cell_size


func _is_near_home(piece: Piece) -> bool:
	return piece.rotation == 0.0 and _is_near(piece.position, piece.home)


func _is_placed(piece: Piece) -> bool:
	return piece.rotation == 0.0 and piece.position == piece.home


func _quarters(piece: Piece) -> int:
	return roundi(piece.rotation / QUARTER)


## Where a piece lies when it is joined to `anchor`.
func _beside(piece: Piece, anchor: Piece) -> Vector2:
	return anchor.transform * (piece.home - anchor.home)
