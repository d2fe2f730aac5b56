@tool
extends ItemList
## An audit's findings, and then its routes and the rest. Each item's metadata is its entry, with an [code]at[/code].


## [param report] may be empty.
func show_report(report: Dictionary) -> void:
	clear()
	if report.is_empty():
		return
	for finding: Dictionary in report["findings"]:
		var title: String = "%d %s %s" % [item_count + 1, finding["kind"], finding["subject"]]
		var details: String = "%s: %s.%s" % [finding["agent"], finding["message"], _words_for(finding["route"])]
		_add(title + (" (accepted)" if finding["accepted"] else ""), details, finding)
		set_item_custom_fg_color(-1, (finding["color"] as Color).lerp(Color.GRAY, 0.7 if finding["accepted"] else 0.0))
	for route: Dictionary in report["routes"]:
		var verdicts: Dictionary = {null: "", true: " (proved)", false: " (stuck)"}
		var entry: Dictionary = {"at": route.get("stuck_at", route["points"][-1]), "route": route}
		_add("route to " + route["goal"] + verdicts[route["proved"]], "%s gets to %s.%s" % [route["agent"], route["goal"], _words_for(route)], entry)
	for trap: Dictionary in report["disproved"]:
		_add("no trap " + trap["subject"], "This looked like a trap, but a real body got out of it.", {"at": trap["at"]})
	for verb: String in ["gained", "lost"] if report["comparison"] != null else []:
		for change: Dictionary in report["comparison"][verb]:
			_add("%s %.1f m² %s" % [verb, change["area"], change["subject"]], "With the compared agent, this ground is %s." % verb, change)


func _words_for(route: Variant) -> String:
	if route == null:
		return ""
	var stops: Array = (route["legs"] as Array).filter(func(leg: Dictionary) -> bool: return leg["kind"] == "touch" and leg["last"] + 1 < route["points"].size())
	var words: String = "\nThe way from the start is %d m long" % route["length"]
	if not stops.is_empty():
		words += ", by " + ", then ".join(stops.map(func(leg: Dictionary) -> String: return leg["name"]))
	return words + {null: ".", true: ". A real body has walked it.", false: ". A real body got stuck on it."}[route["proved"]]


func _add(title: String, details: String, entry: Dictionary) -> void:
	add_item(title)
	set_item_tooltip(-1, details)
	set_item_metadata(-1, entry)
