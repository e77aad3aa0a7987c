# Shots are plain data, and each casts one ray a tick. The benchmark adds the constants.
extends SceneTree

var level
var turrets = []
var positions = []
var steps = []
var ranges = []
var tick = 0
var fired = 0

func _initialize():
	level = load("res://level.tscn").instance()
	root.add_child(level)

func _iteration(_delta):
	if tick == 0:
		turrets = get_nodes_in_group("turrets")
	if tick % PAUSE == 0:
		fire()
	fly()
	tick += 1
	if tick == 600:
		print("counts ", fired, " ", positions.size())
		quit()

func fire():
	for turret in turrets:
		positions.append(turret.position)
		steps.append(Vector2(SPEED / 60.0, 0.0).rotated(turret.rotation))
		ranges.append(RANGE)
	fired += turrets.size()

func fly():
	var space = level.get_world_2d().direct_space_state
	var length = SPEED / 60.0
	var kept = 0
	for index in positions.size():
		var from = positions[index]
		var step = steps[index]
		var left = ranges[index] - length
		if space.intersect_ray(from, from + step).empty() and left > 0.01:
			positions[kept] = from + step
			steps[kept] = step
			ranges[kept] = left
			kept += 1
	positions.resize(kept)
	steps.resize(kept)
	ranges.resize(kept)
