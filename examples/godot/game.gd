extends "res://puzzles/runtime/jigsaw_puzzle.gd"
## Drag each piece to its place.

signal solved

## How near its place a piece snaps, in cells.
const SNAP: float = 0.25
## The table's size against the picture's.
const TABLE: float = 2.0

var _held: Piece
var _loose: Array[Piece] = []


func _ready() -> void:
	super()
	var window: Vector2 = get_viewport_rect().size
	scale = Vector2.ONE * minf(window.x / size.x, window.y / size.y) / TABLE
	position = (window - size * scale) / 2.0
	var table: Rect2 = Rect2(-position / scale, window / scale).grow(-0.7 * cell_size)
	_loose.assign(pieces)
	_loose.shuffle()
	for piece: Piece in _loose:
		piece.move_to_front()
		while Rect2(Vector2.ZERO, size).has_point(piece.position):
			piece.position = table.position + table.size * Vector2(randf(), randf())
			if pieces.size() < 12:
				break


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Color(0, 0, 0, 0.25))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and _held:
		_held.position += event.relative / scale
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if event.pressed:
			_pick_up(piece_at(event.position))
		elif _held:
			_put_down()


func _pick_up(piece: Piece) -> void:
	if piece and piece in _loose:
		_held = piece
		piece.lifted = true
		piece.selected = true


func _put_down() -> void:
	_held.lifted = false
	_held.selected = false
	if _held.position.distance_to(_held.home) < SNAP * cell_size:
		_held.position = _held.home
		move_child(_held, 0)
		_loose.erase(_held)
	_held = null
	if _loose.is_empty():
		var banner: Label = Label.new()
		banner.text = "Solved. Escape goes back to the menu."
		banner.top_level = true
		banner.position = Vector2(24, 16)
		add_child(banner)
		create_tween().tween_property(self, "finish", 1.0, 1.5)
		solved.emit()
