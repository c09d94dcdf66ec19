// The tray's printed parts, which are glued on its base. Each lies as it is printed.
// The sizes come from sizes.toml, by `python -m hardware.make`.
include <print/sizes.scad>

part = "corner"; // [corner, post, holder]

module post() linear_extrude(post_height) difference() {
    square(post, center = true);
    square(post - 2 * wall, center = true);
}

// A post with the fence round its back and its right. The fence ends level with the sections' top.
module corner() {
    post();
    translate([post / 2, post / 2]) {
        linear_extrude(post_height + board_height) fence(0);
        linear_extrude(post_height) fence(wall / 2); // joins the two
    }
}

module fence(inwards) difference() {
    translate([wall - fence_length, wall - fence_length]) square(fence_length);
    translate([-inwards - fence_length, -inwards - fence_length]) square(fence_length);
}

// A bed for a sensor's board, with a gap for a plug at either end.
module holder() difference() {
    inside = [magnetometer_length + 2 * play, magnetometer_width + 2 * play];
    linear_extrude(holder_floor + 2.4) square(inside + [2 * wall, 2 * wall], center = true);
    translate([0, 0, holder_floor]) linear_extrude(5) {
        square(inside, center = true);
        square([2 * inside.x, 9], center = true);
    }
}

if (part == "corner") corner();
if (part == "post") post();
if (part == "holder") holder();
