"""A desktop's notification server, which prints what it would show."""
import json

from jeepney import HeaderFields, MessageType, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

bus = open_dbus_connection()
bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.Notifications"))
print("ready", flush=True)
while True:
    call = bus.receive()
    if call.header.message_type != MessageType.method_call:
        continue
    member = call.header.fields[HeaderFields.member]
    if member == "Notify":
        app, _, _, title, body, *_ = call.body
        print(json.dumps([app, title, body]), flush=True)
        bus.send(new_method_return(call, "u", (1,)))
    elif member == "GetCapabilities":
        bus.send(new_method_return(call, "as", (["body", "body-markup"],)))
    else:
        bus.send(new_method_return(call, "ssss", ("test", "test", "1", "1.2")))
