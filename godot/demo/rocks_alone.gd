extends RefCounted
## Settings that leave only a world's stone.


## The example's stand-ins are left out if [param ids] has them.
static func settings_for(ids: PackedStringArray) -> UnderfootSettings:
	var settings: UnderfootSettings = UnderfootSettings.new()
	for class_id: String in ["tree", "hut"] if "hut" in ids else ["tree"]:
		var entry: UnderfootClass = UnderfootClass.new()
		entry.name = class_id
		entry.set(&"chance", 0.0)
		settings.classes.append(entry)
	if "tuft" in ids:
		var tuft: UnderfootPiece = UnderfootPiece.new()
		tuft.id = "tuft"
		tuft.set(&"weight", 0.0)
		settings.pieces.append(tuft)
	return settings
