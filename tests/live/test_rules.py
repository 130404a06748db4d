def test_a_rule_stops_its_command_every_time_and_leaves_a_mention_alone(new_machine, host):
    machine = new_machine(host)
    for program in ("npm", "pnpm"):
        machine.add_program(program, "true")
    machine.dejavu("rule", "add", "npm install", "--use", "pnpm add", "--say", "This project uses pnpm.")

    opening, denied, wrapped, mentioned, corrected = machine.session(
        host, "npm install zod", "true && env CI=1 npm install zod", "pnpm why 'npm install'", "pnpm add zod"
    )

    assert "pnpm" in opening.heard.partition("[dejavu] DIGEST")[2]
    assert [(turn.ran, turn.messages) for turn in (denied, wrapped)] == [(False, ["BLOCK"])] * 2
    assert "This project uses pnpm." in denied.heard
    assert denied.line("RUN:") == "RUN: pnpm add zod"
    assert [(turn.ran, turn.messages) for turn in (mentioned, corrected)] == [(True, [])] * 2
