extends RefCounted
## Saved games, as JSON files.


## It is empty if there is none.
static func read(file: String) -> Array:
	var json: JSON = JSON.new()
	var is_sound: bool = json.parse(FileAccess.get_file_as_string(file)) == OK
	return json.data if is_sound and json.data is Array else []


## The last save stays until the new one is whole.
static func write(file: String, saved: Array) -> void:
	DirAccess.make_dir_recursive_absolute(file.get_base_dir())
	var draft: FileAccess = FileAccess.open(file + ".new", FileAccess.WRITE)
	if draft and draft.store_string(JSON.stringify(saved)):
		draft.close()
		DirAccess.rename_absolute(file + ".new", file)


static func remove(file: String) -> void:
	DirAccess.remove_absolute(file)


static func remove_all(folder: String) -> void:
	if DirAccess.dir_exists_absolute(folder):
		for file: String in DirAccess.get_files_at(folder):
			remove(folder.path_join(file))
