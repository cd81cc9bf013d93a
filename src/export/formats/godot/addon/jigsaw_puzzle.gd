extends Node2D
## One level of one puzzle of the pack. Its children are the pieces, which start out solved.

const Pack: GDScript = preload("jigsaw_pack.gd")
const Piece: GDScript = preload("jigsaw_piece.gd")
const PIECES_IN_A_ROW: int = 256

## The puzzle and level to open when the node is ready, by their names in index.json.
@export var puzzle: String
@export var level: String
## Any picture, in place of the puzzle's own. It is scaled to cover the level.
@export var picture: Texture2D
@export var shadows: bool = true

## By id.
var pieces: Array[Piece] = []
## Of the solved picture, and of a cell, in pixels.
var size: Vector2
var cell_size: float

var _data: PackedFloat32Array
var _material: ShaderMaterial
var _texture: Texture2D


func _ready() -> void:
	if puzzle and pieces.is_empty():
		open(puzzle, level)


## Replaces the pieces. Returns false, with an error, if the pack has no such level.
func open(puzzle_name: String, level_name: String) -> bool:
	for listed: Dictionary in Pack.puzzles():
		for entry: Dictionary in listed["levels"]:
			if listed["name"] == puzzle_name and entry["name"] == level_name:
				puzzle = puzzle_name
				level = level_name
				_build(Pack.json(entry["file"]), listed["picture"])
				return true
	push_error("The pack has no puzzle %s with a level %s." % [puzzle_name, level_name])
	return false


## The topmost piece at a global point, or null.
func piece_at(point: Vector2) -> Piece:
	var top: Piece = null
	for piece: Piece in pieces:
		if piece.is_visible_in_tree() and piece.holds(point):
			if not top or (piece.lifted and not top.lifted):
				top = piece
			elif piece.lifted == top.lifted and piece.is_greater_than(top):
				top = piece
	return top


func _build(cut: Dictionary, picture_file: String) -> void:
	for piece: Piece in pieces:
		piece.free()
	pieces.clear()
	_data.clear()
	size = Vector2(cut["width"], cut["height"])
	cell_size = cut["cell_size"]
	_material = Pack.new_material()
	_texture = picture if picture else Pack.texture(cut.get("atlas", picture_file))
	var step: Vector2 = Vector2.ONE / _texture.get_size()
	step /= maxf(size.x * step.x, size.y * step.y)
	var corner: Vector2 = (Vector2.ONE - step * size) / 2.0
	_material.set_shader_parameter("cover", Vector4(corner.x, corner.y, step.x, step.y))
	_material.set_shader_parameter("picture", _texture)
	if cut.has("atlas"):
		_add_atlas_pieces(cut)
	else:
		_add_grid_pieces(cut)
	var rows: int = ceili(pieces.size() / float(PIECES_IN_A_ROW))
	_data.resize(rows * PIECES_IN_A_ROW * 8)
	var table: Image = Image.create_from_data(
		2 * PIECES_IN_A_ROW, rows, false, Image.FORMAT_RGBAF, _data.to_byte_array()
	)
	_material.set_shader_parameter("pieces", ImageTexture.create_from_image(table))


func _add_atlas_pieces(cut: Dictionary) -> void:
	_material.set_shader_parameter("source", 2.0 if picture else 1.0)
	_material.set_shader_parameter("atlas", Pack.texture(cut["atlas"]) if picture else _texture)
	_material.set_shader_parameter("cell_size", Vector2(cell_size, cell_size))
	for facts: Dictionary in cut["pieces"]:
		var rect: Array = facts["rect"]
		var home: Vector2 = Vector2(facts["center"][0], facts["center"][1])
		var box: Rect2 = Rect2(rect[0] - home.x, rect[1] - home.y, rect[2], rect[3])
		var frame: Rect2 = Rect2(Vector2(facts["frame"][0], facts["frame"][1]), box.size)
		var pivot: Vector2 = frame.position - box.position
		_data.append_array([home.x, home.y, pivot.x, pivot.y])
		_data.append_array([frame.position.x, frame.position.y, frame.end.x, frame.end.y])
		var piece: Piece = _add_piece(home, box)
		piece.neighbors = PackedInt32Array(facts["neighbors"])
		piece.is_border = facts["border"]
		piece.outline = _points.bind(facts["shape"])


func _add_grid_pieces(cut: Dictionary) -> void:
	var columns: int = cut["columns"]
	var cell: Vector2 = size / Vector2(columns, cut["rows"])
	var all_codes: PackedByteArray = Marshalls.base64_to_raw(cut["edge_codes"])
	_material.set_shader_parameter("cell_size", cell)
	for row: int in int(cut["rows"]):
		for column: int in columns:
			var id: int = pieces.size()
			var codes: PackedByteArray = all_codes.slice(4 * id, 4 * id + 4)
			var home: Vector2 = Vector2(column + 0.5, row + 0.5) * cell
			_data.append_array([home.x, home.y, 0, 0, codes[0], codes[1], codes[2], codes[3]])
			var piece: Piece = _add_piece(home, Rect2(-cell / 1.2, cell / 0.6))
			for side: int in [0, 3, 1, 2]:
				if codes[side] > 0:
					piece.neighbors.append(id + [-columns, 1, columns, -1][side])
			piece.is_border = codes.has(0)
			piece.outline = _grid_outline.bind(codes, cell)


func _add_piece(home: Vector2, box: Rect2) -> Piece:
	var piece: Piece = Piece.new()
	piece.id = pieces.size()
	piece.name = "Piece%04d" % piece.id
	piece.home = home
	piece.texture = _texture
	piece.material = _material
	piece.build(box, shadows)
	pieces.append(piece)
	add_child(piece)
	return piece


static func _points(numbers: Array) -> PackedVector2Array:
	var points: PackedVector2Array = []
	for at: int in range(0, numbers.size(), 2):
		points.append(Vector2(numbers[at], numbers[at + 1]))
	return points


static func _grid_outline(codes: PackedByteArray, cell: Vector2) -> PackedVector2Array:
	var unit: float = minf(cell.x, cell.y)
	var outline: PackedVector2Array = []
	for side: int in 4:
		var extent: Vector2 = cell if side % 2 == 0 else Vector2(cell.y, cell.x)
		var line: PackedVector2Array = [Vector2(-extent.x / 2.0, 0.0), Vector2(extent.x / 2.0, 0.0)]
		if codes[side] > 0:
			line = _tab_line(codes[side] % 100, extent.x, unit)
		# A blank is its tab, turned about the middle of the side.
		if codes[side] >= 200:
			line = Transform2D(PI, Vector2.ZERO) * line
			line.reverse()
		var turn: Transform2D = Transform2D(side * PI / 2.0, Vector2.ZERO)
		outline.append_array(turn.translated_local(Vector2(0.0, -extent.y / 2.0)) * line.slice(1))
	return outline


## In pixels from the middle of the side. Only the shoulders stretch.
static func _tab_line(theme: int, length: float, unit: float) -> PackedVector2Array:
	var tab: Dictionary = Pack.shared_json("runtime/tabs.json")["tabs"][theme]
	var middle: float = (tab["start"] + tab["end"]) / 2.0
	var line: PackedVector2Array = []
	for point: Vector2 in _points(tab["points"]):
		var before: float = minf(point.x / tab["start"], 1.0)
		var after: float = minf((1.0 - point.x) / (1.0 - tab["end"]), 1.0)
		var share: float = middle * before * (2.0 - before) + (1.0 - middle) * pow(1.0 - after, 2.0)
		line.append(point * unit + Vector2(share * (length - unit) - length / 2.0, 0.0))
	return line
