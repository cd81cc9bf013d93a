extends Node2D
## One level of one puzzle of a pack. Its children are the pieces, which start out solved.

const Groups: GDScript = preload("jigsaw_groups.gd")
const Layout: GDScript = preload("jigsaw_layout.gd")
const Pack: GDScript = preload("jigsaw_pack.gd")
const Piece: GDScript = preload("jigsaw_piece.gd")

## The pack's folder, such as user://daily. By default, the one that this script lies in.
@export_dir var pack: String
## What to open when the node is ready, by the names in index.json. The cut may be left out.
@export var puzzle: String
@export var level: String
@export var cut: String
## Any picture, in place of the puzzle's own. It takes the die that is nearest in its proportions.
@export var picture: Texture2D
## What a crop of that picture keeps, in fractions from its top left.
@export var focus: Vector2 = Vector2(0.5, 0.5)
@export var shadows: bool = true
## From 0 to 1, a shine crosses the puzzle and takes its seams away.
@export_range(0.0, 1.0) var finish: float = 0.0:
	set(value):
		finish = value
		card.set_shader_parameter("finish", finish)

## By id.
var pieces: Array[Piece] = []
## Of the solved picture, and of a cell, in pixels.
var size: Vector2
var cell_size: float
## The material of all its pieces.
var card: ShaderMaterial = ShaderMaterial.new()

var _groups: Groups


func _init() -> void:
	card.shader = Pack.SHADER


func _ready() -> void:
	if level and pieces.is_empty():
		open(puzzle, level, cut)


## Replaces the pieces. Returns false, with an error, if the pack has no such level.
## With a `picture`, the puzzle's name may be empty.
func open(puzzle_name: String, level_name: String, cut_name: String = "") -> bool:
	var index: Dictionary = Pack.index(pack)
	var layout: Layout = Layout.new(index, puzzle_name, level_name, cut_name)
	if picture:
		layout.lay_on(picture.get_size(), focus)
	if not layout.file:
		var names: Array = [puzzle_name, level_name, cut_name]
		push_error("The pack has no puzzle '%s' with a level '%s' and a cut '%s'." % names)
		return false
	var die: Dictionary = Pack.json(layout.file, pack)
	var page: Image = Pack.image(die["page"], pack) if die else null
	var printed: Texture2D = picture if picture else Pack.texture(layout.picture_file, pack)
	# A shader would get the whole atlas.
	if printed is AtlasTexture:
		printed = Pack.with_mipmaps(printed.get_image())
	if not page or not printed:
		return false
	if pieces:
		finish = 0.0
	puzzle = puzzle_name
	level = level_name
	cut = cut_name
	page.convert(Image.FORMAT_R8)
	_build(die, ImageTexture.create_from_image(page), layout)
	_set_look(index["look"])
	card.set_shader_parameter("picture", printed)
	return true


## The topmost piece at a global point, or null. It also finds those in trays and on other layers.
func piece_at(point: Vector2) -> Piece:
	var on_screen: Vector2 = get_canvas_transform() * point
	var top: Piece = null
	for found: Variant in pieces:
		if is_instance_valid(found) and _shows_at(found, on_screen):
			if not top or _height(found) > _height(top):
				top = found
			elif _height(found) == _height(top) and found.is_greater_than(top):
				top = found
	return top


static func _shows_at(piece: Piece, on_screen: Vector2) -> bool:
	if (
		not piece.is_visible_in_tree()
		or not piece.holds(piece.make_canvas_position_local(on_screen))
	):
		return false
	var above: Node = piece.get_parent()
	while above is CanvasItem:
		if above is Control and above.clip_contents:
			var local: Vector2 = above.make_canvas_position_local(on_screen)
			if not Rect2(Vector2.ZERO, above.size).has_point(local):
				return false
		above = above.get_parent()
	return true


## Its canvas layer, and then its z index with those of its parents.
static func _height(piece: Piece) -> Vector2i:
	var layer: CanvasLayer = piece.get_canvas_layer_node()
	var height: Vector2i = Vector2i(layer.layer if layer else 0, 0)
	var item: Node = piece
	while item is CanvasItem:
		height.y += item.z_index
		item = item.get_parent() if item.z_as_relative else null
	return height


func _build(die: Dictionary, page: Texture2D, layout: Layout) -> void:
	for found: Variant in pieces:
		if is_instance_valid(found):
			if found.get_parent():
				found.get_parent().remove_child(found)
			found.queue_free()
	pieces.clear()
	var from_die: Transform2D = layout.from_die(Vector2(die["width"], die["height"]))
	size = layout.size
	cell_size = die["cell_size"] * sqrt(from_die.determinant())
	for id: int in die["pieces"].size():
		var piece: Piece = Piece.new()
		piece.build(id, die, page, from_die)
		piece.material = card
		pieces.append(piece)
		add_child(piece)
	_groups = Groups.new(pieces, cell_size, shadows)
	var cover: Rect2 = layout.cover
	_set_parameters(
		{
			"page": page,
			"page_size": page.get_size(),
			"die": Vector4(die["width"], die["height"], die["cell_size"], die["range"]),
			"bevel_width": die["bevel_width"],
			"cover": Vector4(cover.position.x, cover.position.y, cover.size.x, cover.size.y),
			"turned": float(layout.is_turned),
			"cell_size": cell_size,
		}
	)


func _set_look(look: Dictionary) -> void:
	var stroke: Dictionary = look.get("stroke", {"width": 0.0, "color": "#00000000"})
	_set_parameters(
		{
			"bevel": look["bevel"],
			"groove": look["groove"],
			"overlap": look["overlap"],
			"light_angle": look["light"],
			"stroke_width": stroke["width"],
			"stroke_color": _channels(stroke["color"]),
			"background": _channels(look["background"]),
		}
	)


func _set_parameters(parameters: Dictionary) -> void:
	for parameter: String in parameters:
		card.set_shader_parameter(parameter, parameters[parameter])


## Not a Color, which Godot may convert.
static func _channels(text: String) -> Vector4:
	var color: Color = Color.html(text)
	return Vector4(color.r, color.g, color.b, color.a)
