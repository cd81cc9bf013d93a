extends RefCounted
## Which die cuts a picture, and how it lies there.

## The die's file, or nothing if the pack has no such level.
var file: String
var is_turned: bool
## Of the solved puzzle, in pixels.
var size: Vector2
## The part of the picture that the die covers, in UV.
var cover: Rect2 = Rect2(0, 0, 1, 1)
var picture_file: String

## The pack's shared dies of this level and cut.
var _shared: Array


## With no `puzzle`, it has a die only after `lay_on`. With no `cut`, it takes the first.
func _init(index: Dictionary, puzzle: String, level: String, cut: String) -> void:
	for listed: Dictionary in index.get("puzzles", []):
		var own: Array = _only(listed["levels"], level, cut) if listed["name"] == puzzle else []
		if own:
			_take_level(listed, own[0])
			cut = own[0]["cut"]
	if file or not puzzle:
		_shared = _only(index.get("dies", []), level, cut)
	# Two commands may give one name to different cuts. Each has a folder of its own.
	var files: Array = _shared.map(func(die: Dictionary) -> String: return die["file"])
	if files:
		var family: String = (file if file in files else files[0]).get_base_dir()
		_shared = _shared.filter(
			func(die: Dictionary) -> bool: return die["file"].get_base_dir() == family
		)


## Takes the die that is nearest a player's picture in its proportions, and crops that to fit.
func lay_on(picture: Vector2, focus: Vector2) -> void:
	var longest: float = maxf(size.x, size.y) if file else maxf(picture.x, picture.y)
	var least: float = INF
	for die: Dictionary in _shared:
		for turned: bool in [false, true] if die["turns"] else [false]:
			var sides: Vector2 = Vector2(die["width"], die["height"])
			sides = Vector2(sides.y, sides.x) if turned else sides
			var misfit: float = absf(log(sides.aspect() / picture.aspect()))
			if misfit < least:
				least = misfit
				file = die["file"]
				is_turned = turned
				size = (sides * longest / maxf(sides.x, sides.y)).round()
	var wider: float = size.aspect() / picture.aspect()
	cover.size = Vector2(minf(wider, 1.0), minf(1.0 / wider, 1.0))
	cover.position = (focus - cover.size / 2.0).clamp(Vector2.ZERO, Vector2.ONE - cover.size)


## From the texels of a die of this size to the solved picture.
func from_die(die: Vector2) -> Transform2D:
	if is_turned:
		return Transform2D(
			Vector2(0, size.y / die.x), Vector2(-size.x / die.y, 0), Vector2(size.x, 0)
		)
	return Transform2D.IDENTITY.scaled(size / die)


func _take_level(puzzle: Dictionary, level: Dictionary) -> void:
	var whole: Vector2 = Vector2(puzzle["width"], puzzle["height"])
	var rect: Array = level.get("rect", [0, 0, whole.x, whole.y])
	file = level["file"]
	is_turned = level.get("turned", false)
	size = Vector2(rect[2], rect[3])
	picture_file = level.get("picture", puzzle["picture"])
	if not level.has("picture"):
		cover = Rect2(Vector2(rect[0], rect[1]) / whole, size / whole)


## Those of one level, and of one cut.
static func _only(entries: Array, level: String, cut: String) -> Array:
	var found: Array = []
	for entry: Dictionary in entries:
		if entry["name"] == level and cut in ["", entry["cut"]]:
			cut = entry["cut"]
			found.append(entry)
	return found
