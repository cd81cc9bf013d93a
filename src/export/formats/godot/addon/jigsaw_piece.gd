extends Node2D
## One piece of a pack's puzzle. Move, turn and reparent it as any other node.

## Something has changed that decides which pieces it is joined to, or how their body looks.
signal disturbed

## What a quad draws. The shader goes by these numbers.
enum Role { FACE, WALL, SHADOW, LIFTED_SHADOW, GLOW }

## One texel of a halo spans so many of the die.
const COARSE: float = HALO_STEP

var id: int
## Its position in the solved puzzle.
var home: Vector2
## The ids of the pieces that it touches.
var neighbors: PackedInt32Array
var is_border: bool
## The name of its figure, if it is one.
var figure: String
## A rect that holds it, in its own coordinates.
var bounds: Rect2
## The ids of the pieces that make one body with it, and its own.
var group: PackedInt32Array

## A lifted piece comes to the front of its siblings, and its shadow falls further.
var lifted: bool = false:
	set(value):
		lifted = value
		if lifted and get_parent():
			move_to_front()
		disturbed.emit()

## A selected piece glows, with all of its group.
var selected: bool = false:
	set(value):
		selected = value
		disturbed.emit()

var _die: Dictionary
var _page: Texture2D
var _from_die: Transform2D
## The lowest piece of a group draws all that lies under its faces.
var _carried: PackedInt32Array
var _roles: Array[Role]


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_LOCAL_TRANSFORM_CHANGED, NOTIFICATION_VISIBILITY_CHANGED:
			disturbed.emit()
		NOTIFICATION_ENTER_TREE, NOTIFICATION_EXIT_TREE:
			disturbed.emit()


func _draw() -> void:
	draw_set_transform_matrix(_from_die)
	for role: Role in _roles:
		for member: int in _carried:
			_draw_quad(member, role)
	_draw_quad(id, Role.FACE)


## Its polygon, in its own coordinates.
func outline() -> PackedVector2Array:
	var numbers: Array = _die["pieces"][id]["shape"]
	var points: PackedVector2Array = []
	for at: int in range(0, numbers.size(), 2):
		points.append(_from_die.basis_xform(Vector2(numbers[at], numbers[at + 1])))
	return points


## Whether a point, in its own coordinates, lies on its true shape.
func holds(point: Vector2) -> bool:
	return bounds.has_point(point) and Geometry2D.is_point_in_polygon(point, outline())


## The puzzle calls this once. `from_die` leads to the solved picture.
func build(number: int, die: Dictionary, page: Texture2D, from_die: Transform2D) -> void:
	var facts: Dictionary = die["pieces"][number]
	var face: Array = facts["face"]
	id = number
	name = "Piece%04d" % id
	home = from_die * Vector2(facts["center"][0], facts["center"][1])
	position = home
	neighbors = PackedInt32Array(facts["neighbors"])
	is_border = facts["border"]
	figure = facts.get("figure", "")
	_die = die
	_page = page
	_from_die = from_die.translated(-home)
	bounds = _from_die * Rect2(face[0], face[1], face[2], face[3])
	set_notify_local_transform(true)


## The puzzle calls this with the pieces that it is to draw `roles` for.
func carry(members: PackedInt32Array, roles: Array[Role]) -> void:
	if members != _carried or roles != _roles:
		_carried = members
		_roles = roles
		queue_redraw()


func _draw_quad(member: int, role: Role) -> void:
	var quad: Array = _die["pieces"][member]["face" if role <= Role.WALL else "halo"]
	var box: Rect2 = Rect2(quad[0], quad[1], quad[2], quad[3])
	var corner: Vector2 = Vector2(quad[4] + 2 * role * _page.get_width(), quad[5])
	var frame: Rect2 = Rect2(corner, box.size / (1.0 if role <= Role.WALL else COARSE))
	draw_texture_rect_region(_page, box, frame, Color.WHITE, false, false)
