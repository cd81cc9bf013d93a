extends SceneTree
## Times a frame of 1,000 scattered pieces, as card and with a plain material.
## Run it in a project that has a pack of that level in `puzzles`: godot -s frame.gd

const Puzzle: GDScript = preload("res://puzzles/runtime/jigsaw_puzzle.gd")
const FRAMES: int = 20
const ROUNDS: int = 5


func _initialize() -> void:
	root.size = Vector2i(1280, 800)
	var puzzle: Puzzle = Puzzle.new()
	root.add_child(puzzle)
	await process_frame
	var before: float = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED)
	puzzle.open(Puzzle.Pack.puzzles()[0]["name"], "1000")
	puzzle.scale = Vector2.ONE * 0.6
	seed(1)
	for piece: Node2D in puzzle.pieces:
		piece.position = Vector2(randf(), randf()) * Vector2(root.size) / puzzle.scale
		piece.rotation = randf() * TAU
	var times: Array[Array] = [[], []]
	for turn: int in 2 * ROUNDS:
		for piece: Node2D in puzzle.pieces:
			piece.material = null if turn % 2 == 1 else puzzle.card
		times[turn % 2].append(await _milliseconds())
	for list: Array in times:
		list.sort()
	var card: float = times[0][ROUNDS >> 1]
	var plain: float = times[1][ROUNDS >> 1]
	var memory: float = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED) - before
	print("card %.1f ms, plain %.1f ms: %.2f times" % [card, plain, card / plain])
	print("textures %.1f MB" % (memory / 1e6))
	quit()


func _milliseconds() -> float:
	await RenderingServer.frame_post_draw
	var started: int = Time.get_ticks_usec()
	for frame: int in FRAMES:
		await RenderingServer.frame_post_draw
	return (Time.get_ticks_usec() - started) / 1000.0 / FRAMES
