"""A bare X window with a red square. It prints each key and button, and whether the pointer was on the square.

canvas.py [SCALE [LEFT [CLASS]]]
"""

import sys

from Xlib import X, Xutil, display

scale, left, name = [*sys.argv[1:], *["1", "100", "Canvas"][len(sys.argv) - 1 :]]
scale, connection = int(scale), display.Display()
screen = connection.screen()
events = X.ExposureMask | X.KeyPressMask | X.ButtonPressMask | X.ButtonReleaseMask
place = int(left), 60, 900 * scale, 500 * scale
window = screen.root.create_window(*place, 0, screen.root_depth, background_pixel=0xFFFFFF, event_mask=events)
window.set_wm_name(name)
window.set_wm_class(name.lower(), name)
window.set_wm_normal_hints(flags=Xutil.USPosition)
window.map()
x, y, side = 700 * scale, 380 * scale, 12 * scale
while event := connection.next_event():
    if event.type == X.Expose:
        window.fill_rectangle(window.create_gc(foreground=0xFF0000), x, y, side, side)
    elif event.type == X.KeyPress:
        print("key", chr(connection.keycode_to_keysym(event.detail, 0) % 128), flush=True)
    elif event.type in (X.ButtonPress, X.ButtonRelease):
        is_on = x <= event.event_x < x + side and y <= event.event_y < y + side
        print("down" if event.type == X.ButtonPress else "up", event.detail, "on" if is_on else "off", flush=True)
