# Godot's quick way: a shot is no node, but a place in an array that casts a ray each tick.
extends SceneTree

var holders: Array[Node2D] = []
var guns: Array[Node2D] = []
var shots := PackedVector2Array()
var ticks_left := PackedInt32Array()
var ray := PhysicsRayQueryParameters2D.new()
var tick := 0
var fired := 0

func _initialize():
	for at in PLACES:
		var holder := Node2D.new()
		holder.position = at
		root.add_child(holder)
		holders.append(holder)
		guns.append(Node2D.new())
		root.add_child(guns[-1])
		var box := CollisionShape2D.new()
		box.shape = RectangleShape2D.new()
		box.shape.size = Vector2(16, 48)
		var wall := StaticBody2D.new()
		wall.position = at + Vector2(410, 0)
		wall.add_child(box)
		root.add_child(wall)

func _physics_process(_delta: float) -> bool:
	tick += 1
	for n in guns.size():
		guns[n].position = holders[n].position + Vector2(20, -5)
		guns[n].rotation = Vector2.RIGHT.angle()
		if tick % 12 == 1:
			fired += 1
			shots.append(guns[n].position)
			ticks_left.append(80)
	var space := root.world_2d.direct_space_state
	var flying := 0
	for n in shots.size():
		ray.from = shots[n]
		ray.to = ray.from + Vector2(5, 0)
		if space.intersect_ray(ray).is_empty() and ticks_left[n] > 1:
			shots[flying] = ray.to
			ticks_left[flying] = ticks_left[n] - 1
			flying += 1
	shots.resize(flying)
	ticks_left.resize(flying)
	if tick == 600:
		print("counts ", fired, " ", flying)
	return tick == 600
