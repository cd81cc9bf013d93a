extends PanelContainer
## A card for each puzzle and for the player's photo, with the levels of the chosen cut.

signal chosen(choice: Choice)

const Pack: GDScript = preload("res://puzzles/runtime/jigsaw_pack.gd")
const Saves: GDScript = preload("res://saves.gd")
const PHOTO: String = "user://photo.webp"
const PHOTOS_SAVES: String = "user://saves/photo"


class Choice:
	## It is empty for the player's `picture`.
	var puzzle: String
	var picture: Texture2D
	var thumbnail: Texture2D
	var level: String
	var cut: String
	var turning: bool

	## Of its saved game.
	func file() -> String:
		var key: String = JSON.stringify([puzzle, cut, level, turning]).md5_text()
		return ("user://saves" if puzzle else PHOTOS_SAVES).path_join(key + ".json")


var _index: Dictionary = Pack.index()
## By puzzle.
var _thumbnails: Dictionary = {}


func _ready() -> void:
	var cuts: Dictionary = {}
	for puzzle: Dictionary in _index["puzzles"]:
		_thumbnails[puzzle["name"]] = Pack.texture(puzzle["thumbnail"])
		for level: Dictionary in puzzle["levels"]:
			cuts[level["cut"]] = true
	for cut: String in cuts:
		%Cut.add_item(cut)
	if FileAccess.file_exists(PHOTO):
		_thumbnails[""] = Pack.photo(PHOTO)
	open()


func open() -> void:
	for card: Node in %Cards.get_children():
		card.queue_free()
	if _thumbnails.get(""):
		_add_card("", "Your photo", _index["dies"])
	for puzzle: Dictionary in _index["puzzles"]:
		var title: Variant = puzzle.get("info", {}).get("title", puzzle["name"])
		_add_card(puzzle["name"], str(title), puzzle["levels"])
	%Message.text = ""
	show()


func _take_photo(path: String) -> void:
	var photo: Texture2D = Pack.photo(path)
	if not photo:
		%Message.text = "%s cannot be opened. Choose a JPEG, PNG or WebP." % path.get_file()
		return
	Saves.remove_all(PHOTOS_SAVES)
	photo.get_image().save_webp(PHOTO, true, 0.9)
	_thumbnails[""] = photo
	open()


func _add_card(puzzle: String, title: String, levels: Array) -> void:
	var names: Dictionary = {}
	for level: Dictionary in levels:
		if level["cut"] == %Cut.text:
			names[level["name"]] = true
	if not names:
		return
	var card: Control = preload("res://card.tscn").instantiate()
	card.get_node("Thumbnail").texture = _thumbnails[puzzle]
	card.get_node("Title").text = title
	var sorted: Array = names.keys()
	sorted.sort_custom(func(a: String, b: String) -> bool: return a.naturalcasecmp_to(b) < 0)
	for level: String in sorted:
		card.get_node("Levels").add_child(_button(puzzle, level))
	%Cards.add_child(card)


func _button(puzzle: String, level: String) -> Button:
	var choice: Choice = Choice.new()
	choice.puzzle = puzzle
	choice.thumbnail = _thumbnails[puzzle]
	choice.picture = null if puzzle else choice.thumbnail
	choice.level = level
	choice.cut = %Cut.text
	choice.turning = %Turning.button_pressed
	var button: Button = Button.new()
	button.text = level
	button.custom_minimum_size = Vector2(52, 44)
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.modulate = Color.GOLD if FileAccess.file_exists(choice.file()) else Color.WHITE
	button.pressed.connect(chosen.emit.bind(choice))
	return button
