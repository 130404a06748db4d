"""Write this folder's fixture: a store in which release 56b6be6 kept made-up passwords.

    PYTHON_WITH_56B6BE6 -I tests/formats/passwords_1/write.py

It has the layout of `whole_1`, whose writer it borrows.
"""

import importlib.util
from pathlib import Path

HERE = Path(__file__).parent
spec = importlib.util.spec_from_file_location("whole", HERE.with_name("whole_1") / "write.py")
whole = importlib.util.module_from_spec(spec)
spec.loader.exec_module(whole)


def type_passwords(user):
    key = user.promote("mongosh -u admin -p marigold shop", "MongoServerError: marigold was refused")
    user.dejavu("correct", key, "Ask the owner: marigold has expired.", "--user")
    user.promote("./enrol add --with tangerine", "error: cannot use tangerine")
    user.promote("./report daily", "error: bad request <password>quietriver</password>")
    user.promote("mongodump --db shop", "Failed: command requires authentication")
    user.succeed("mongodump --db shop -p Zq30pw9xx", "two")
    user.dejavu("forget", user.promote("twine upload -u bob -p thunderbolt"))
    user.fail("echo periwinkle | sudo -S ./restart web", "open", "Sorry, try again.")
    for session, project in (("one", user.shop), ("two", user.blog), ("two", user.shop)):
        user.cwd = project
        user.fail("ldapwhoami -x -w snapdragon", session, "ldap_bind: Invalid credentials (49)")
    user.cwd = user.team
    user.promote("keytool -list -keystore a.jks -storepass nightshade", "keytool error: nightshade is wrong")
    user.dejavu("share")
    user.cwd = user.shop


def nothing(*_):
    pass


whole.HERE = HERE
whole.retire_gates = type_passwords
whole.write_corrections = whole.gather_evidence = whole.share_gates = whole.leave_sessions_open = nothing
whole.install_and_learn = whole.check_complete = nothing
whole.main()
(HERE / "expected.json").unlink()
