extends Node
## A menu of the pack's puzzles. Escape comes back to it.

const Pack: GDScript = preload("res://puzzles/runtime/jigsaw_pack.gd")
const Game: GDScript = preload("res://game.gd")

var game: Game
var menu: ScrollContainer = ScrollContainer.new()


func _ready() -> void:
	var cards: HFlowContainer = HFlowContainer.new()
	cards.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	for puzzle: Dictionary in Pack.puzzles():
		cards.add_child(_card(puzzle))
	menu.add_child(cards)
	add_child(menu)
	menu.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT, Control.PRESET_MODE_MINSIZE, 16)


func _unhandled_input(event: InputEvent) -> void:
	if game and event.is_action_pressed("ui_cancel"):
		game.queue_free()
		game = null
		menu.show()


func _card(puzzle: Dictionary) -> Control:
	var thumbnail: TextureRect = TextureRect.new()
	thumbnail.texture = Pack.texture(puzzle["thumbnail"])
	thumbnail.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
	thumbnail.stretch_mode = TextureRect.STRETCH_KEEP_ASPECT_CENTERED
	thumbnail.custom_minimum_size = Vector2(300, 200)
	var card: VBoxContainer = VBoxContainer.new()
	card.add_child(thumbnail)
	var rows: Dictionary = {}
	for level: Dictionary in puzzle["levels"]:
		var button: Button = Button.new()
		button.text = "%d" % level["pieces"]
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		button.pressed.connect(_play.bind(puzzle["name"], level))
		if not rows.has(level["cut"]):
			rows[level["cut"]] = HBoxContainer.new()
			card.add_child(rows[level["cut"]])
			button.text = "%s %s" % [level["cut"], button.text]
		rows[level["cut"]].add_child(button)
	return card


func _play(puzzle: String, level: Dictionary) -> void:
	menu.hide()
	game = Game.new()
	game.puzzle = puzzle
	game.level = level["name"]
	game.cut = level["cut"]
	add_child(game)
