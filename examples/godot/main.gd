extends Node
## Goes between the menu and a game.

const Fingers: GDScript = preload("res://fingers.gd")
const Game: GDScript = preload("res://game.gd")
const Menu: GDScript = preload("res://menu.gd")
const Saves: GDScript = preload("res://saves.gd")
const Scatter: GDScript = preload("res://scatter.gd")

var game: Game
var _choice: Menu.Choice


func _ready() -> void:
	get_window().content_scale_factor = DisplayServer.screen_get_scale()


func _unhandled_input(event: InputEvent) -> void:
	if game and event.is_action_pressed("ui_cancel"):
		_show_menu()


func _play(choice: Menu.Choice) -> void:
	_choice = choice
	game = Game.new()
	game.picture = choice.picture
	game.turning = choice.turning
	if not game.open(choice.puzzle, choice.level, choice.cut):
		_show_menu()
		return
	if not game.restore(Saves.read(choice.file())):
		Scatter.deal(game, get_viewport().get_visible_rect().size.aspect())
	add_child(game)
	game.add_sibling(Fingers.new(game))
	game.moved.connect(_save)
	%Lid.texture = choice.thumbnail
	%Menu.hide()
	_show_progress()


func _save() -> void:
	if game.is_solved():
		Saves.remove(_choice.file())
	else:
		Saves.write(_choice.file(), game.save())
	_show_progress()


func _show_progress() -> void:
	var counts: Array[int] = [game.count_placed(), game.pieces.size()]
	%Progress.text = "Solved!" if game.is_solved() else "%d of %d" % counts


func _show_menu() -> void:
	game.free()
	game = null
	%Menu.open()


func _start_over() -> void:
	game.free()
	Saves.remove(_choice.file())
	_play(_choice)
