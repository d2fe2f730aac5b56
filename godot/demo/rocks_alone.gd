extends RefCounted
## Settings that leave only a world's stone.


## The example's huts are of the trees' class, and its grass is left out if [param ids] has it.
static func settings_for(ids: PackedStringArray) -> UnderfootSettings:
	var settings: UnderfootSettings = UnderfootSettings.new()
	var trees: UnderfootClass = UnderfootClass.new()
	trees.name = "tree"
	trees.set(&"chance", 0.0)
	settings.classes.append(trees)
	if "tuft" in ids:
		var tuft: UnderfootPiece = UnderfootPiece.new()
		tuft.id = "tuft"
		tuft.set(&"weight", 0.0)
		settings.pieces.append(tuft)
	return settings
