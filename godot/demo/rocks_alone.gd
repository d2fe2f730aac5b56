extends RefCounted
## Settings that leave only a world's stone.

const _GREENERY: PackedStringArray = ["birch", "bush", "fern_low", "fern_tall", "grass", "grass_flowers", "tuft"]


## The example's huts are of the trees' class, and its plants are left out if [param ids] has them.
static func settings_for(ids: PackedStringArray) -> UnderfootSettings:
	var settings: UnderfootSettings = UnderfootSettings.new()
	var trees: UnderfootClass = UnderfootClass.new()
	trees.name = "tree"
	trees.set(&"chance", 0.0)
	settings.classes.append(trees)
	for id: String in ids:
		if id in _GREENERY:
			var piece: UnderfootPiece = UnderfootPiece.new()
			piece.id = id
			piece.set(&"weight", 0.0)
			settings.pieces.append(piece)
	return settings
