extends SceneTree
## Draws each view of views.json to NAME.png, and writes what it measured to NAME.json.


func _initialize() -> void:
	for view: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("./views.json")):
		await _show(view)
	quit()


func _show(view: Dictionary) -> void:
	var viewport: SubViewport = SubViewport.new()
	viewport.size = Vector2i(view["size"][0], view["size"][1])
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.use_hdr_2d = view.has("hdr")
	var table: ColorRect = ColorRect.new()
	table.size = viewport.size
	viewport.add_child(table)
	root.add_child(viewport)

	var started: int = Time.get_ticks_msec()
	var puzzle: Node2D = _open(view)
	viewport.add_child(puzzle)
	if not puzzle.is_node_ready():
		await puzzle.ready
	var facts: Dictionary = {"milliseconds": Time.get_ticks_msec() - started}
	puzzle.scale = Vector2.ONE * view.get("zoom", 1.0)
	_arrange(puzzle, view)
	for frame: int in 3:
		await RenderingServer.frame_post_draw
	facts["draw_calls"] = viewport.get_render_info(
		Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
	)
	facts["texture_bytes"] = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED)
	facts["pieces"] = puzzle.get_children().map(_describe)
	facts["size"] = [puzzle.size.x, puzzle.size.y] if view.has("pack") else []
	facts["picked"] = []
	for point: Array in view.get("points", []):
		facts["picked"].append(puzzle.piece_at(Vector2(point[0], point[1])).id)
	var shown: Image = viewport.get_texture().get_image()
	if viewport.use_hdr_2d:
		shown = _as_srgb(shown)
	shown.save_png("./%s.png" % view["name"])
	FileAccess.open("./%s.json" % view["name"], FileAccess.WRITE).store_string(
		JSON.stringify(facts)
	)
	viewport.free()


func _as_srgb(linear: Image) -> Image:
	var image: Image = Image.create(
		linear.get_width(), linear.get_height(), false, Image.FORMAT_RGB8
	)
	for y: int in image.get_height():
		for x: int in image.get_width():
			image.set_pixel(x, y, linear.get_pixel(x, y).linear_to_srgb())
	return image


func _open(view: Dictionary) -> Node2D:
	if view.has("scene"):
		return load(view["scene"]).instantiate()
	var puzzle: Node2D = load(view["pack"] + "/runtime/jigsaw_puzzle.gd").new()
	puzzle.puzzle = view["puzzle"]
	puzzle.level = view["level"]
	puzzle.cut = view.get("cut", "")
	puzzle.finish = view.get("finish", 0.0)
	if view.has("picture"):
		puzzle.picture = load(view["picture"])
	if view.has("region"):
		var part: AtlasTexture = AtlasTexture.new()
		part.atlas = puzzle.picture
		part.region = Rect2(view["region"][0], 0, view["region"][1], part.atlas.get_height())
		puzzle.picture = part
	if view.has("photo"):
		puzzle.picture = puzzle.Pack.photo(view["photo"], 640)
	if view.has("focus"):
		puzzle.focus = Vector2(view["focus"][0], view["focus"][1])
	return puzzle


func _arrange(puzzle: Node2D, view: Dictionary) -> void:
	var pieces: Array[Node] = puzzle.get_children()
	for pose: Dictionary in view.get("poses", []):
		var piece: Node2D = pieces[pose["id"]]
		piece.position = Vector2(pose["x"], pose["y"])
		piece.rotation = pose.get("angle", 0.0)
		for flag: String in ["lifted", "selected"]:
			if pose.has(flag):
				piece.set(flag, true)
	if view.has("shuffled"):
		pieces.shuffle()
		for piece: Node in pieces:
			piece.move_to_front()


func _describe(piece: Node2D) -> Dictionary:
	if piece is Area2D:
		return {
			"id": piece.get_meta("id"),
			"neighbors": piece.get_meta("neighbors"),
			"home": {"x": piece.position.x, "y": piece.position.y},
			"shapes": PhysicsServer2D.area_get_shape_count(piece.get_rid()),
		}
	return {
		"id": piece.id,
		"neighbors": piece.neighbors,
		"home": {"x": piece.home.x, "y": piece.home.y},
		"border": piece.is_border,
		"group": piece.group.size(),
	}
