# These slide straight at the player. Ours search a way too.
extends SceneTree

var chasers: Array[CharacterBody2D] = []
var tick := 0

func place(body: PhysicsBody2D, at: Vector2, side: float):
	var box := CollisionShape2D.new()
	box.shape = RectangleShape2D.new()
	box.shape.size = Vector2(side, side)
	body.position = at
	body.add_child(box)
	root.add_child(body)

func _initialize():
	place(StaticBody2D.new(), Vector2.ZERO, 16)
	for at in PILLARS:
		place(StaticBody2D.new(), at, 16)
	for at in PLACES:
		chasers.append(CharacterBody2D.new())
		chasers[-1].motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
		place(chasers[-1], at, 14)

func _physics_process(_delta: float) -> bool:
	tick += 1
	var distance := 0.0
	for body in chasers:
		body.velocity = -body.position.normalized() * 60
		body.move_and_slide()
		distance += body.position.length()
	if tick == 600:
		print("counts ", int(distance / chasers.size()))
	return tick == 600
