# Loads and instances the level. It never enters the tree, so physics costs nothing.
extends SceneTree

func _initialize():
	var level = load("res://level.tscn").instance()
	var walls = 0
	for group in level.get_children():
		walls += group.get_child_count()
	print("counts ", walls)
	level.free()
	quit()
