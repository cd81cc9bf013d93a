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
	return with_mipmaps(image(file, folder))


## Loads a player's JPEG, PNG or WebP upright, and no longer than `longest` pixels.
static func photo(path: String, longest: int = 2048) -> Texture2D:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(path)
	var loaded: Image = _decode(bytes, path)
	if not loaded:
		return null
	var sides: Vector2 = loaded.get_size()
	if maxf(sides.x, sides.y) > longest:
		sides = (sides * longest / maxf(sides.x, sides.y)).round().max(Vector2.ONE)
		loaded.resize(int(sides.x), int(sides.y), Image.INTERPOLATE_TRILINEAR)
	var orientation: int = _orientation(bytes)
	if orientation in [5, 6, 7, 8]:
		loaded.rotate_90(CLOCKWISE)
	if orientation in [2, 3, 5, 8]:
		loaded.flip_x()
	if orientation in [3, 4, 7, 8]:
		loaded.flip_y()
	return with_mipmaps(loaded)


static func with_mipmaps(loaded: Image) -> Texture2D:
	if not loaded:
		return null
	loaded.generate_mipmaps()
	return ImageTexture.create_from_image(loaded)


static func image(file: String, folder: String = "") -> Image:
	return _decode(FileAccess.get_file_as_bytes(_path(file, folder)), _path(file, folder))


static func _decode(bytes: PackedByteArray, path: String) -> Image:
	var loaded: Image = Image.new()
	# By a file's first byte.
	var readers: Dictionary = {
		0x52: loaded.load_webp_from_buffer,
		0xff: loaded.load_jpg_from_buffer,
		0x89: loaded.load_png_from_buffer,
	}
	if bytes and readers.has(bytes[0]) and readers[bytes[0]].call(bytes) == OK:
		return loaded
	push_error("%s is missing, damaged, or no JPEG, PNG or WebP." % path)
	return null


## A JPEG's EXIF orientation, from 1 to 8. Godot's decoder ignores it.
static func _orientation(bytes: PackedByteArray) -> int:
	var at: int = 2
	while bytes[0] == 0xff and at + 10 < bytes.size() and bytes[at] == 0xff:
		var end: int = at + 2 + _number(bytes, at + 2, 2, true)
		if bytes[at + 1] == 0xe1 and bytes.slice(at + 4, at + 8) == "Exif".to_ascii_buffer():
			var tiff: PackedByteArray = bytes.slice(at + 10, end)
			var is_big: bool = _number(tiff, 0, 2, true) == 0x4d4d
			var table: int = _number(tiff, 4, 4, is_big)
			for entry: int in _number(tiff, table, 2, is_big):
				if _number(tiff, table + 2 + 12 * entry, 2, is_big) == 0x0112:
					return _number(tiff, table + 10 + 12 * entry, 2, is_big)
		at = end
	return 1


## Bytes past the end count for nothing.
static func _number(bytes: PackedByteArray, at: int, length: int, is_big_endian: bool) -> int:
	var digits: PackedByteArray = bytes.slice(mini(at, bytes.size()), at + length)
	if not is_big_endian:
		digits.reverse()
	var number: int = 0
	for digit: int in digits:
		number = 256 * number + digit
	return number


static func _path(file: String, folder: String) -> String:
	var own: String = SHADER.resource_path.get_base_dir().get_base_dir()
	return (folder if folder else own).path_join(file)
