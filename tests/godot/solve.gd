extends SceneTree
## Plays the example game with the mouse, from its menu to the last piece.


func _initialize() -> void:
	seed(1)
	var main: Node = load("res://main.tscn").instantiate()
	root.add_child(main)
	await _snap("menu")
	var button: Button = main.find_children("*", "Button", true, false)[0]
	_drag(button.get_global_rect().get_center(), button.get_global_rect().get_center())
	await _snap("scattered")
	var game: Node2D = main.game
	game.solved.connect(func() -> void: print("solved"))
	var pile: Array[Node] = game.get_children()
	pile.reverse()
	for piece: Node2D in pile:
		_drag(piece.global_position, game.to_global(piece.home) + Vector2(2, -1))
	await _snap("solved")
	quit()


func _snap(file: String) -> void:
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png("./%s.png" % file)


func _drag(from: Vector2, to: Vector2) -> void:
	_move(from, Vector2.ZERO)
	_click(from, true)
	_move(to, to - from)
	_click(to, false)


func _move(to: Vector2, by: Vector2) -> void:
	var motion: InputEventMouseMotion = InputEventMouseMotion.new()
	motion.position = to
	motion.relative = by
	root.push_input(motion)


func _click(at: Vector2, pressed: bool) -> void:
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = at
	click.pressed = pressed
	root.push_input(click)
