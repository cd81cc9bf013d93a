extends Camera2D
## One finger drags a piece or the table, and a tap turns a piece. Two fingers or the wheel zoom.
## The project's settings make the mouse a finger.

const Game: GDScript = preload("res://game.gd")
const Piece: GDScript = preload("res://puzzles/runtime/jigsaw_piece.gd")
## In screen pixels: the most that a tap moves and that a cell takes, and the room round a fit.
const TAP: float = 8.0
const LARGEST_CELL: float = 320.0
const MARGIN: Vector2 = Vector2(56, 112)
const WHEEL: Dictionary = {MOUSE_BUTTON_WHEEL_UP: 1.2, MOUSE_BUTTON_WHEEL_DOWN: 1.0 / 1.2}

var _game: Game
var _table: Rect2
## Where each is on the screen, by its index.
var _fingers: Dictionary = {}
var _travelled: float


func _init(game: Game) -> void:
	_game = game
	_table = Rect2(Vector2.ZERO, game.size)
	for piece: Piece in game.pieces:
		_table = _table.merge(piece.transform * piece.bounds)
	game.solved.connect(_show_picture)
	game.tree_exiting.connect(queue_free)


func _ready() -> void:
	get_viewport().size_changed.connect(_show_table)
	_show_table()
	make_current()


func _unhandled_input(event: InputEvent) -> void:
	if is_queued_for_deletion():
		return
	if event is InputEventScreenTouch and event.pressed:
		_fingers[event.index] = event.position
		_travelled = 0.0 if _fingers.size() == 1 else TAP
		_game.put_down()
		if _fingers.size() == 1:
			_game.pick_up(_game.piece_at(_on_table(event.position)))
	elif event is InputEventScreenDrag and _fingers.has(event.index):
		# A piece that was dropped off the screen would seem lost.
		_slide(event.index, event.position.clamp(Vector2.ZERO, get_viewport_rect().size))
	elif event is InputEventScreenTouch and _fingers.erase(event.index):
		if _travelled < TAP:
			_game.turn(_on_table(event.position))
		_game.put_down()
	elif event is InputEventMouseButton and event.pressed and event.button_index in WHEEL:
		_move(event.position, event.position, WHEEL[event.button_index])
	elif event is InputEventMagnifyGesture:
		_move(event.position, event.position, event.factor)


func _slide(finger: int, to: Vector2) -> void:
	var from: Vector2 = _fingers[finger]
	_fingers.erase(finger)
	_travelled += from.distance_to(to)
	if _fingers:
		var other: Vector2 = _fingers.values()[0]
		var factor: float = to.distance_to(other) / maxf(from.distance_to(other), 1.0)
		_move((from + other) / 2.0, (to + other) / 2.0, factor)
	elif _game.held:
		_game.drag((to - from) / zoom)
	else:
		_move(from, to, 1.0)
	_fingers[finger] = to


## Brings what is at one point of the screen to another.
func _move(from: Vector2, to: Vector2, factor: float) -> void:
	var point: Vector2 = _on_table(from)
	var closest: float = maxf(LARGEST_CELL / _game.cell_size, _fit(_game.size))
	zoom = Vector2.ONE * clampf(zoom.x * factor, _fit(_table.size) / 2.0, closest)
	position = (position + point - _on_table(to)).clamp(_table.position, _table.end)


func _show_table() -> void:
	position = _table.get_center()
	zoom = Vector2.ONE * _fit(_table.size)


func _show_picture() -> void:
	var tween: Tween = create_tween().set_parallel().set_trans(Tween.TRANS_SINE)
	tween.tween_property(self, "position", _game.size / 2.0, 0.7)
	tween.tween_property(self, "zoom", Vector2.ONE * _fit(_game.size), 0.7)


func _on_table(on_screen: Vector2) -> Vector2:
	return position + (on_screen - get_viewport_rect().size / 2.0) / zoom


func _fit(size: Vector2) -> float:
	var most: Vector2 = (get_viewport_rect().size - MARGIN) / size
	return minf(most.x, most.y)
