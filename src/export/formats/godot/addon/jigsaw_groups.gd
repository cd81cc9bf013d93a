extends RefCounted
## Finds which pieces are joined, and has each group drawn as one body.

const Piece: GDScript = preload("jigsaw_piece.gd")
## Pieces are joined while they lie this near to how they do in the picture.
## That is in cells, and at least in pixels.
const NEAR: float = 0.015
const LEAST_NEAR: float = 0.75
## The most that their axes may differ.
const PARALLEL: float = 0.01

## By id. A game may free any of them.
var _pieces: Array
var _near: float
var _has_shadows: bool
## For each piece, the neighbours that it is joined to.
var _links: Array[PackedInt32Array] = []
## The ids of the pieces to look at again.
var _disturbed: Dictionary = {}
var _states: PackedInt32Array
var _must_regroup: bool = true
var _is_waiting: bool = false


func _init(pieces: Array[Piece], cell_size: float, has_shadows: bool) -> void:
	_pieces = pieces.duplicate()
	_near = maxf(NEAR * cell_size, LEAST_NEAR)
	_has_shadows = has_shadows
	_links.resize(pieces.size())
	_states.resize(pieces.size())
	for piece: Piece in pieces:
		piece.disturbed.connect(_disturb.bind(piece.id))
		_disturb(piece.id)


## Runs by itself before a frame in which anything has moved.
func update() -> void:
	_is_waiting = false
	for id: int in _disturbed:
		_look_at(id)
	_disturbed.clear()
	if _must_regroup:
		_must_regroup = false
		_regroup()


func _disturb(id: int) -> void:
	_disturbed[id] = true
	_update_soon()


func _reorder() -> void:
	_must_regroup = true
	_update_soon()


func _update_soon() -> void:
	if not _is_waiting:
		_is_waiting = true
		update.call_deferred()


func _shown(id: int) -> Piece:
	var is_there: bool = is_instance_valid(_pieces[id]) and _pieces[id].is_inside_tree()
	return _pieces[id] if is_there and _pieces[id].visible else null


func _look_at(id: int) -> void:
	var piece: Piece = _shown(id)
	var links: PackedInt32Array = []
	var state: int = 0
	if piece:
		state = 1 + 2 * int(piece.lifted) + 4 * int(piece.selected)
		if not piece.get_parent().child_order_changed.is_connected(_reorder):
			piece.get_parent().child_order_changed.connect(_reorder)
		for other: int in piece.neighbors:
			if _is_joined(piece, _shown(other)):
				links.append(other)
	if links == _links[id] and state == _states[id]:
		return
	for other: int in _links[id]:
		if _links[other].has(id):
			_links[other].remove_at(_links[other].find(id))
	for other: int in links:
		_links[other].insert(_links[other].bsearch(id), id)
	_links[id] = links
	_states[id] = state
	_must_regroup = true


func _is_joined(piece: Piece, other: Piece) -> bool:
	if not other or other.get_parent() != piece.get_parent() or other.lifted != piece.lifted:
		return false
	var between: Transform2D = piece.transform.affine_inverse() * other.transform
	var turn: float = between.x.distance_to(Vector2.RIGHT) + between.y.distance_to(Vector2.DOWN)
	return between.origin.distance_to(other.home - piece.home) < _near and turn < 2.0 * PARALLEL


func _regroup() -> void:
	var taken: Dictionary = {}
	for first: int in _pieces.size():
		if taken.has(first) or not _shown(first):
			continue
		var group: PackedInt32Array = [first]
		var visited: int = 0
		taken[first] = true
		while visited < group.size():
			for other: int in _links[group[visited]]:
				if not taken.has(other):
					taken[other] = true
					group.append(other)
			visited += 1
		group.sort()
		_assign(group)


func _assign(group: PackedInt32Array) -> void:
	var lowest: Piece = _pieces[group[0]]
	var is_selected: bool = false
	for id: int in group:
		var piece: Piece = _pieces[id]
		piece.group = group
		is_selected = is_selected or piece.selected
		if (
			Vector2i(piece.z_index, piece.get_index())
			< Vector2i(lowest.z_index, lowest.get_index())
		):
			lowest = piece
	var roles: Array[Piece.Role] = []
	if _has_shadows:
		roles.append(Piece.Role.LIFTED_SHADOW if lowest.lifted else Piece.Role.SHADOW)
	if is_selected:
		roles.append(Piece.Role.GLOW)
	roles.append(Piece.Role.WALL)
	var none: Array[Piece.Role] = []
	for id: int in group:
		var piece: Piece = _pieces[id]
		if piece == lowest:
			piece.carry(group, roles)
		else:
			piece.carry([], none)
