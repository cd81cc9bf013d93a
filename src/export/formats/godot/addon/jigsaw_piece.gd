extends Sprite2D
## One piece of a pack's puzzle. Move and turn it as any other node.

## What a sprite draws. The shader goes by these numbers.
enum Role { PIECE, SHADOW, LIFTED_SHADOW, GLOW }

## How much further than the piece its shadow and glow reach, as a share of its shorter side.
const HALO: float = 0.13

var id: int
## Its position in the solved puzzle.
var home: Vector2
## The ids of the pieces that it touches.
var neighbors: PackedInt32Array
var is_border: bool
## Gives its polygon, in its own coordinates.
var outline: Callable

## A lifted piece lies above the rest, and casts its shadow on them.
var lifted: bool = false:
	set(value):
		lifted = value
		z_index = 4 if lifted else 1
		if _shadow:
			_point(_shadow, Role.LIFTED_SHADOW if lifted else Role.SHADOW)

## A selected piece glows.
var selected: bool = false:
	set(value):
		selected = value
		if selected and not _glow:
			_glow = _add_halo(Role.GLOW, 1)
		if _glow:
			_glow.visible = selected

var _box: Rect2
var _shadow: Sprite2D
var _glow: Sprite2D


## Whether a global point lies on the piece's true shape.
func holds(point: Vector2) -> bool:
	var local: Vector2 = to_local(point)
	return _box.has_point(local) and Geometry2D.is_point_in_polygon(local, outline.call())


## The puzzle calls this once. `box` is the piece's quad.
func build(box: Rect2, has_shadow: bool) -> void:
	_box = box
	position = home
	z_index = 1
	_point(self, Role.PIECE)
	if has_shadow:
		_shadow = _add_halo(Role.SHADOW, -1)


func _add_halo(role: Role, height: int) -> Sprite2D:
	var sprite: Sprite2D = Sprite2D.new()
	sprite.texture = texture
	sprite.z_index = height
	_point(sprite, role)
	add_child(sprite)
	return sprite


func _point(sprite: Sprite2D, role: Role) -> void:
	var box: Rect2 = _box.grow(0.0 if role == Role.PIECE else HALO * minf(_box.size.x, _box.size.y))
	sprite.material = material
	sprite.centered = false
	sprite.offset = box.position
	sprite.region_enabled = true
	sprite.region_rect = Rect2(box.position + 4.0 * Vector2(id, role), box.size)
