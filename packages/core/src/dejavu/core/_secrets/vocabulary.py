"""The words that are known to be no password, and the names whose values are none."""

from dejavu.core._shell.tables import names

EVERYDAY_WORDS = names("""
    abort accept access account action activate active add admin agent alias all alpha alpine amd
    analyze android api app append application apply approve archive arm artifact asset async attach
    audit auth auto backend backup base bash basic batch bearer bench beta bin blue body bootstrap
    branch browser bucket bug build bump bundle cache call canary cancel cert change changelog
    channel chart check checkout chrome chromium ci class clean clear cli client clone close cloud
    cluster code codegen color command comment commit common compare compile complete component
    compose config configure connect console container content context convert copy core count
    coverage create cron current daemon daily dark darwin dashboard data database db debian debug
    default delete demo dependency deploy deployment describe desktop destroy detach dev development
    diff dir directory disable dist doc docker doctor domain down download draft drop dry dump east
    edge edit email empty enable encrypt end engine entry env environment error eu eval event
    example exec execute exit explain export extension extract fail false fast feature fetch field
    file filter find finish firefox first fix flag flush folder force format fresh front frontend
    full function gateway generate generic get git github global graph graphql green group head
    header health hello help history hook host hotfix html http image import index info infra
    ingress init input insert inspect install instance integration interactive internal invoke ios
    issue item javascript job json key keystore kill label last latest launch legacy level lib
    library light link lint linux list live load local localhost lock log login logout mac macos
    main maintenance major make manage manifest markdown master merge message meta migrate migration
    minor mobile mock mode model module mongo monitor mount move mysql name namespace native network
    new next nginx night nightly no node none north now null object off offline old on once online
    only open option origin output pack package page parallel parallelism parameter parse patch path
    pause pending ping pipeline plain plan platform plugin pod policy port post postgres prefix
    prepare pretty preview primary print private process prod production profile progress project
    promote provider provision proxy prune public publish pull purge push put python qa query queue
    quick quiet read ready rebuild record recursive redis refresh region register registry release
    reload remote remove rename render repair replace replica repo report repository request require
    reset resolve resource restart restore resume retry revert review role rollback rollout root
    rotate route rule run runner runtime rust safe sandbox save scale scan schedule schema script
    search secondary secret secure seed select send serve server service session set setting setup
    share shared shell ship short show sign silent site size skip slim slow smoke snapshot source
    south spec sql sqlite stable stack stage staging standard start stat state static status step
    stop storage store strict string submit suite summary switch sync system table tag target task
    team temp template test testing text token tool trace tree trigger true type typecheck
    typescript ubuntu undo uninstall unit unlock up update upgrade upload upstream us usage use user
    utf validate value variable verbose verify version view volume wait warn warning watch web
    weekly west wide window work worker workflow workspace write yaml yes
""")

# The last word of an option's or a variable's name that says what its value is.
PLAIN_NAMES = names("""
    alias app arch backend branch bucket cflags channel cluster color config context cwd database db
    dbname dir directory driver editor encoding engine env environment feature features file filter
    flags folder format goarch goflags goos gopath gotoolchain group home host hostname image jq
    json label lang ldflags level limit locale log method mode model module name namespace options
    opts os out output package pager path pgdatabase pghost pgport pguser platform port prefix
    profile project provider pythonpath ref region remote repo role rustflags schema scope server
    service shell sort stack stage state status table tag target task team template term timeout
    toolchain type tz user username version workspace zone
""")
