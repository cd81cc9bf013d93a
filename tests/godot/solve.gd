extends SceneTree
## Plays the example game from its menu to the last piece, and prints what it finds.

var _main: Node
var _facts: Dictionary = {}


func _initialize() -> void:
	seed(1)
	await _start()
	await _snap("menu")
	await _play_a_small_one()
	await _play_a_photo()
	print("facts ", JSON.stringify(_facts))
	quit()


## With the second cut, and with turning.
func _play_a_small_one() -> void:
	await _choose(1, "24")
	_facts["turned"] = _main.game.pieces.any(func(piece: Node2D) -> bool: return piece.rotation > 0)
	for piece: Node2D in _main.game.pieces:
		for turn: int in posmod(-roundi(piece.rotation / (PI / 2.0)), 4):
			_drag(_on_screen(piece.position), _on_screen(piece.position))

	# Two neighbours join away from their places, and then move as one.
	var pair: Array[int] = [0, _main.game.pieces[0].neighbors[0]]
	for at: int in 2:
		var piece: Node2D = _main.game.pieces[pair[at]]
		_drag(_on_screen(piece.position), _on_screen(piece.home) + Vector2(40 + 3 * at, 40))
		await process_frame
	var before: Array = _places()
	_drag(_on_screen(before[0]), _on_screen(before[0]) + Vector2(20, 0))
	var moved: Array = _places()
	_facts["moved"] = range(moved.size()).filter(
		func(id: int) -> bool: return moved[id] != before[id]
	)
	_facts["moved"] = _facts["moved"] == Array(pair)
	await _snap("scattered")

	await _start()
	await _choose(1, "24")
	_facts["restored"] = range(moved.size()).all(
		func(id: int) -> bool: return moved[id].distance_to(_places()[id]) < 0.01
	)
	_zoom_out()
	await _solve("small", true)


func _play_a_photo() -> void:
	await _click("Menu")
	_main.get_node("%Files").file_selected.emit("res://own.jpg")
	await _start()
	await _choose(0, "1000")
	var dealt: Array = _places()
	await _click("Start over")
	_facts["asked"] = _places() == dealt
	_main.get_node("Screen/Sure").get_ok_button().pressed.emit()
	await _snap("again")
	_facts["asked"] = _facts["asked"] and _places() != dealt
	var game: Node2D = _main.game
	var boxes: Array = game.pieces.map(
		func(piece: Node2D) -> Rect2: return (piece.transform * piece.bounds).grow(-0.01)
	)
	_facts["is_tidy"] = true
	for box: Rect2 in boxes:
		var is_shown: bool = root.get_visible_rect().encloses(root.canvas_transform * box)
		if not is_shown or boxes.filter(box.intersects).size() > 1:
			_facts["is_tidy"] = false
	_facts["photo"] = [game.pieces.size() > 950, game.size.y > game.size.x]
	await _snap("thousand")
	# Without a GPU, a frame after each move would take minutes.
	await _solve("large", false)


func _zoom_out() -> void:
	var before: float = root.get_camera_2d().zoom.x
	for finger: int in 2:
		_send(
			InputEventScreenTouch,
			Vector2(540 + 200 * finger, 400),
			{"index": finger, "pressed": true}
		)
	for finger: int in 2:
		_send(InputEventScreenDrag, Vector2(560 + 160 * finger, 400), {"index": finger})
	for finger: int in 2:
		_send(InputEventScreenTouch, Vector2(560 + 160 * finger, 400), {"index": finger})
	_send(
		InputEventMouseButton,
		Vector2(640, 400),
		{"button_index": MOUSE_BUTTON_WHEEL_UP, "pressed": true}
	)
	_facts["zoom"] = roundi(100.0 * root.get_camera_2d().zoom.x / before)


func _solve(name: String, waits: bool) -> void:
	await process_frame
	for piece: Node2D in _main.game.pieces:
		if piece.position != piece.home:
			_drag(_on_screen(piece.position), _on_screen(piece.home) + Vector2(1, -1))
		if waits:
			await process_frame
	while _main.game.is_solved() and _main.game.finish < 1.0:
		await process_frame
	await _snap(name)
	_facts[name] = _main.get_node("%Progress").text


func _start() -> void:
	if _main:
		_main.free()
	_main = load("res://main.tscn").instantiate()
	root.add_child(_main)
	await process_frame


func _choose(cut: int, level: String) -> void:
	_main.get_node("%Cut").select(cut)
	_main.get_node("%Cut").item_selected.emit(cut)
	if cut > 0:
		await _click("Turn the pieces")
	await _click(level)


func _click(text: String) -> void:
	for frame: int in 3:
		await process_frame
	for button: Button in _main.find_children("*", "Button", true, false):
		if button.text == text:
			_drag(button.get_global_rect().get_center(), button.get_global_rect().get_center())
			break
	await process_frame


func _places() -> Array:
	return _main.game.pieces.map(func(piece: Node2D) -> Vector2: return piece.position)


func _on_screen(point: Vector2) -> Vector2:
	return root.canvas_transform * point


func _snap(file: String) -> void:
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("./%s.png" % file)


func _drag(from: Vector2, to: Vector2) -> void:
	_send(InputEventMouseMotion, from, {})
	_send(InputEventMouseButton, from, {"button_index": MOUSE_BUTTON_LEFT, "pressed": true})
	_send(InputEventMouseMotion, to, {"button_mask": MOUSE_BUTTON_MASK_LEFT})
	_send(InputEventMouseButton, to, {"button_index": MOUSE_BUTTON_LEFT})


func _send(kind: Variant, at: Vector2, members: Dictionary) -> void:
	var event: InputEvent = kind.new()
	event.position = at
	event.set("global_position", at)
	for member: String in members:
		event.set(member, members[member])
	Input.parse_input_event(event)
	Input.flush_buffered_events()
