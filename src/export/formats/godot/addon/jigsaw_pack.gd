extends RefCounted
## Reads the files of a pack. Without a `folder`, it is the pack that this script lies in.

const SHADER: Shader = preload("card.gdshader")
const FORMAT: int = 2


## The entries of index.json, for a menu.
static func puzzles(folder: String = "") -> Array:
	return index(folder).get("puzzles", [])


## All of index.json. It is empty, with an error, if the folder holds no pack that this can read.
static func index(folder: String = "") -> Dictionary:
	var found: Dictionary = json("index.json", folder)
	if found and found.get("format") != float(FORMAT):
		push_error("%s has another format. Bake it again." % _path("index.json", folder))
		return {}
	return found


static func json(file: String, folder: String = "") -> Dictionary:
	var text: String = FileAccess.get_file_as_string(_path(file, folder))
	var found: Variant = JSON.parse_string(text) if text else null
	if found is Dictionary:
		return found
	push_error("%s is missing or damaged." % _path(file, folder))
	return {}


## Loads an image that the index names, such as a thumbnail.
static func texture(file: String, folder: String = "") -> Texture2D:
	var loaded: Image = image(file, folder)
	if not loaded:
		return null
	loaded.generate_mipmaps()
	return ImageTexture.create_from_image(loaded)


static func image(file: String, folder: String = "") -> Image:
	var loaded: Image = Image.new()
	var readers: Dictionary = {
		"webp": loaded.load_webp_from_buffer,
		"jpg": loaded.load_jpg_from_buffer,
		"png": loaded.load_png_from_buffer,
	}
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(_path(file, folder))
	if bytes and readers[file.get_extension()].call(bytes) == OK:
		return loaded
	push_error("%s is missing or damaged." % _path(file, folder))
	return null


static func _path(file: String, folder: String) -> String:
	var own: String = SHADER.resource_path.get_base_dir().get_base_dir()
	return (folder if folder else own).path_join(file)
