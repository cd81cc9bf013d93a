extends RefCounted
## Reads the files of the pack that this script lies in.

const SHADER: Shader = preload("piece.gdshader")

static var _shared: Dictionary = {}


## The entries of index.json, for a menu.
static func puzzles() -> Array:
	return shared_json("index.json")["puzzles"]


## Loads an image that the index names, such as a thumbnail.
static func texture(file: String, has_mipmaps: bool = true) -> Texture2D:
	var image: Image = Image.new()
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(_path(file))
	var readers: Dictionary = {
		"webp": image.load_webp_from_buffer,
		"jpg": image.load_jpg_from_buffer,
		"png": image.load_png_from_buffer,
	}
	readers[file.get_extension()].call(bytes)
	if has_mipmaps:
		image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


static func json(file: String) -> Dictionary:
	return JSON.parse_string(FileAccess.get_file_as_string(_path(file)))


## The same, read only once.
static func shared_json(file: String) -> Dictionary:
	if not _shared.has(file):
		_shared[file] = json(file)
	return _shared[file]


## A material with the pack's look. All of them share one copy of the masks.
static func new_material() -> ShaderMaterial:
	var material: ShaderMaterial = ShaderMaterial.new()
	material.shader = SHADER
	for mask: String in ["flat", "tab", "blank", "distance"]:
		if not _shared.has(mask):
			_shared[mask] = texture("runtime/%s.png" % mask, false)
		material.set_shader_parameter(mask + "_mask", _shared[mask])
	var look: Dictionary = shared_json("index.json")["look"]
	for setting: String in ["bevel", "groove", "overlap"]:
		material.set_shader_parameter(setting, look[setting])
	material.set_shader_parameter("light_angle", look["light"])
	if look.has("stroke"):
		var color: Color = Color.html(look["stroke"]["color"])
		material.set_shader_parameter("stroke_width", look["stroke"]["width"])
		material.set_shader_parameter("stroke_color", Vector4(color.r, color.g, color.b, color.a))
	return material


static func _path(file: String) -> String:
	return SHADER.resource_path.get_base_dir().get_base_dir().path_join(file)
