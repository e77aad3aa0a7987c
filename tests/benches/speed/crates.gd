extends SceneTree

func _init():
	var level = load("res://level.tscn").instantiate()
	root.add_child(level)
	print("counts ", level.get_child_count())
	quit()
