import pytest

from syllog_parser.telegraphic.lines import written_out
from syllog_parser.tokeniser import tokenise

WRITTEN_OUT = """
Hatch 6 open. | Hatch 6 is open
HATCH 6 OPEN | hatch 6 is open
Hatch 6: open | Hatch 6 is open
Kiln 2 - offline | Kiln 2 is offline
Boiler 1 not running | Boiler 1 is not running
Coolant pump running | The coolant pump is running
Hoist 2 out of service. | Hoist 2 is out of service
Cot 4 in ward 9 empty | Cot 4 in ward 9 is empty
Trolley 8 in bay 3 | Trolley 8 is in bay 3
Humidity: 45% | The humidity is 45 %
Humidity 45% | The humidity is 45 %
Pressure > 4 bar | The pressure is > 4 bar
temp=40 C | The temp is 40 C
Silo 2 level = 80% | The level of silo 2 is 80 %
Kiln 2 status: idle | Kiln 2 is idle
Location of cart 5: bay 2 | cart 5 is in bay 2
Cart 5 location: kitchen | Cart 5 is in the kitchen
Driver: Priya | The driver is Priya
Hatch 6 locked: no | Hatch 6 is not locked
Hatch locked = 1 | The hatch is locked
Is the hatch locked? No. | The hatch is not locked
Hatch 6 is locked: false | It is false that hatch 6 is locked
Obstacle detected: false | No obstacle was detected
hatch_open = false | The hatch is not open
batteryLevel: 15% | The battery level is 15 %
BELT 2 STOPPED - CARTON JAM | belt 2 stopped
Kiln 1 not firing. Call engineer. | Kiln 1 is not firing
Weight of the load: 62 kg | The weight of the load is 62 kg
Sheets folded: no | The sheets were not folded
Chiller: 3 °C | The chiller is at 3 ° C
Base, be advised, the ramp is icy, over. | the ramp is icy
Tower, this is Van 5, we have left the yard. | Van 5 has left the yard
Please note that the ramp is icy. | the ramp is icy
All kilns are hot, save kiln 2. | All kilns are hot , except kiln 2
Fault acknowledged by Priya | The fault was acknowledged by Priya
Wind speed 9 m/s | The wind speed is 9 m/s
Day shift: two skips full | two skips are full
Nurse on call: Priya | The nurse on call is Priya
The kiln is anything but cool. | The kiln is not cool
The kiln is yet to be cleaned. | The kiln has not yet been cleaned
Priya took the stairs instead of the lift. | Priya took the stairs but not the lift
Leaks: none | There are no leaks
No cracks found. | No cracks were found
Gasket replaced at 9:15 | The gasket was replaced at 9:15
Spill near dock 7 | There is spill near dock 7
Note: the hatch is open. | the hatch is open
[WARN] kiln 2 too hot | kiln 2 is too hot
- Hatch 6 open | Hatch 6 is open
[x] Hatch locked | The hatch is locked
08:15 Hatch 6 open | at 08:15 , hatch 6 was open
2026-05-09 08:15:02 ERROR Belt 2 stopped | on 2026-05-09 at 08:15:02 , belt 2 stopped
Skip 4 empty, skip 5 full. | Skip 4 is empty , and skip 5 is full
Hatch 6: closed, locked | Hatch 6 is closed , and hatch 6 is locked
Drone 2: battery low | The battery of drone 2 is low
Ward 9: all cots are taken | all cots in ward 9 are taken
"""
UNCHANGED = """
The hatch is open.
Keep hatch closed.
Park drone in bay 2.
Switch kiln 2 off.
Move 3 m.
Slow down.
Drones fly low.
Priya runs fast.
Priya left early.
Priya signed.
Gates open at nine.
Drone 2 stops at gate 4.
Drone 2 loaded crate 5.
Floor level
Return trolley clean
Scenario 2: hatch 6 open
Forecast update: hatch 6 is open
Mr Quill signed for a parcel.
Van 5 arrived by Monday
The kiln is far from home.
Priya walked instead of the driver.
Belt 2 stopped - false alarm
Chef, the new one, is here.
Control, dispatch and security are closed.
Goal: the hatch is closed.
Step 3: hatch closed
[ ] Hatch locked
Hatch 6 locked: unknown
Bay 2: pallet 7
Correction: hatch 6 is open.
Hatch 6 open?
Hatch 6 open, I think.
:
[ ]
"""


def words(text):
    return " ".join(span.word for span in written_out(list(tokenise(text)))).removesuffix(" .")


@pytest.mark.parametrize("case", WRITTEN_OUT.strip().splitlines())
def test_a_log_line_becomes_its_sentence(case):
    line, sentence = case.split(" | ")
    assert words(line) == sentence


@pytest.mark.parametrize("line", UNCHANGED.strip().splitlines())
def test_any_other_line_keeps_its_words(line):
    assert words(line) == " ".join(span.word for span in tokenise(line)).removesuffix(" .")


def test_words_keep_their_places_in_the_text():
    text = "08:15 Silo 2 level: 80%"
    for word, start, end in written_out(list(tokenise(text))):
        assert text[start:end].lower() in (word.lower(), "")
