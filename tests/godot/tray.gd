extends SceneTree
## Uses pieces as a real game does, and prints what it finds as JSON.

const Puzzle: GDScript = preload("res://code/runtime/jigsaw_puzzle.gd")

var _facts: Dictionary = {}
var _puzzle: Puzzle = Puzzle.new()


func _initialize() -> void:
	_copy("res://daily", "user://daily")
	_puzzle.pack = "user://daily"
	root.add_child(_puzzle)
	_facts["opened"] = _puzzle.open("photo", "12", "hex")
	await _frames()
	_facts["solved_group"] = _puzzle.pieces[0].group.size()
	await _use_tray()
	await _lift_under_dialog()
	print("facts ", JSON.stringify(_facts))
	quit()


func _use_tray() -> void:
	var layer: CanvasLayer = CanvasLayer.new()
	var tray: ScrollContainer = ScrollContainer.new()
	var shelf: Control = Control.new()
	layer.offset = Vector2(100, 50)
	tray.size = Vector2(300, 200)
	shelf.custom_minimum_size = Vector2(300, 2000)
	tray.add_child(shelf)
	layer.add_child(tray)
	root.add_child(layer)
	var piece: Node2D = _puzzle.pieces[0]
	piece.reparent(shelf)
	piece.position = Vector2(150, 1190)
	await _frames()
	tray.scroll_vertical = 1000
	await _frames()
	_facts["groups"] = [piece.group.size(), _puzzle.pieces[1].group.size()]
	_facts["in_tray"] = _puzzle.piece_at(Vector2(250, 235)) == piece
	_facts["clipped"] = _puzzle.piece_at(Vector2(250, 256)) != piece
	layer.free()
	await _frames()
	_facts["after_free"] = _puzzle.piece_at(Vector2(250, 235)) != null
	_facts["reopened"] = _puzzle.open("photo", "12")
	await _frames()
	_facts["children"] = _puzzle.get_child_count() == _puzzle.pieces.size()


func _lift_under_dialog() -> void:
	var dialog: ColorRect = ColorRect.new()
	dialog.color = Color.BLUE
	dialog.size = Vector2(700, 500)
	root.add_child(dialog)
	_puzzle.pieces[5].lifted = true
	_puzzle.pieces[5].selected = true
	await _frames()
	var shown: Image = root.get_texture().get_image()
	_facts["under_dialog"] = shown.get_pixelv(_puzzle.pieces[5].home) == Color.BLUE


func _frames() -> void:
	for frame: int in 3:
		await RenderingServer.frame_post_draw


func _copy(from: String, to: String) -> void:
	DirAccess.make_dir_recursive_absolute(to)
	for file: String in DirAccess.get_files_at(from):
		DirAccess.copy_absolute(from.path_join(file), to.path_join(file))
	for folder: String in DirAccess.get_directories_at(from):
		_copy(from.path_join(folder), to.path_join(folder))
