def test_only_a_familiar_prompt_brings_a_pointer(new_machine, host):
    machine = new_machine(host)
    machine.dejavu("recall", "init")
    machine.dejavu("recall", "add", "Invoices round half up", "--keywords", "invoices,rounding,totals")
    (record,) = machine.project.glob("memory/decisions/*.md")

    (familiar,) = machine.session(host, prompt="invoices totals rounding")
    (unfamiliar,) = machine.session(host, prompt="Translate the landing page into Welsh")

    assert f"[dejavu] This task is familiar: read `{record.relative_to(machine.project)}`" in familiar.heard
    assert "[dejavu] This task" not in unfamiliar.heard
