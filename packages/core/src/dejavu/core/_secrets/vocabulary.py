"""The words that are known to be no password, and the names whose values are none."""

from dejavu.core._shell.tables import names

EVERYDAY_WORDS = names("""
    abort about above absolute accept access account action activate active actual add address admin after again
    against agent ahead alias all allow alpha alpine already also always amd amend among an analysis analyze and
    android annotate another any api app append application apply approve archive are argument arm array artifact as
    ask assert assertion asset assign async at attach attempt attribute audit auth authentication author auto
    available await backend backup backward bad bare base bash basic batch be bearer because been before begin
    behind below bench benchmark best beta bin binary bind blame block blue board body bool boolean bootstrap both
    bottom boundary branch broken browser bucket buffer bug build builder builtin bump bundle busy but button by
    byte cache cached call can canary cancel cannot capture case catalog category cert cfg chain change changelog
    channel character chart check checkout checkpoint child choice choose chrome chromium chunk ci cjs class
    classpath clean cleanup clear cli client clip clone close cloud cluster cmd code codegen collect collection
    color column combine command comment commit common compact compare compat compatible compile compiler complete
    component compose compress concurrency condition conf config configuration configure confirm conflict connect
    connection console constant constraint contain container content context continue control controller convert
    copy core could count cover coverage crash create cron css csv current cursor custom cycle daemon daily dark
    darwin dashboard data database date db deadline debian debug declaration declare decode default define
    definition delete demo denied dependency deploy deployment deprecated deps depth describe description desktop
    destroy detach detail detect determine dev development device dict did diff different dir direct directory
    disable discover disk dispatch display dist distribution do doc docker doctor document documentation does domain
    done dotenv double down download draft driver drop dry dump duplicate duration dynamic each early east edge edit
    editor either element else email emit empty emulator enable encode encoding encrypt end endpoint engine enough
    ensure enter entry enum env environment equal error escape esm eu eval event every exact example except
    exception exclude exec executable execute exist exit expand expect expected expire explain export expression
    extend extension external extra extract factory fail failed failure fake fallback false fast fatal feature fetch
    field file filter final find finish firefox first fix fixture flag flat float flush fmt folder follow for force
    foreground fork form format formatter found frame framework fresh from front frontend frozen full function
    further gate gateway gather gen generate generated generator generic get git github given glob global grant
    graph graphql green group guard guide handle handler hard has hash have head headed header headless health heap
    height hello help helper here hidden hide high history hold home hook host hotfix how html http icon identifier
    if ignore illegal image immediate implement import in include incremental indent index indirectly info infra
    ingress inherit ini init initial inline input insert inside inspect install instance instead integer integration
    interactive interface internal interpreter into invalid invoke ios is isolate issue it item iteration its java
    javascript job join json jsonl jsx keep kernel key keystore keyword kill kind known kotlin label language large
    last latest launch layer layout lazy leave left legacy length less level lib library libs license light limit
    line link lint linter linux list listen literal live load loader local locale localhost locate location lock
    locked log logger login logout long lookup loop lower mac machine macos main maintenance major make manage
    manager manifest manual many mapping mark markdown marker master match matrix max maximum measure media member
    memory menu merge message meta metadata method metric middleware migrate migration min minimal minimum minor
    missing mjs mobile mock mode model modified modify module mongo monitor more most mount move much multi multiple
    must mutation mysql name named namespace native need nested network never new newer next nginx night nightly no
    node none normal north not note nothing notice notification notify now null number numeric object of off offline
    offset old older on once oneline online only open operation operator optimize option optional or order origin
    other out outdated output outside over override overwrite owner pack package packed page pager pair panel
    parallel parallelism param parameter parent parse parser part partial patch path pattern pause peer pending per
    perf performance perl permission persist phase php pick ping pipe pipeline pkg place plain plan platform play
    plugin pod point pointer policy poll pool porcelain port portable position possible post postgres prefer prefix
    prepare preset press pretty preview previous primary print priority private problem process prod production
    profile program progress project promote prompt property proto protocol provider provision proxy prune public
    publish pull purge push put python qa quality query question queue quick quiet quote quoting race random range
    rate raw reach read reader readme readonly ready real reason rebase rebuild receive recent recipe recognized
    record recover recursive redirect redis reduce reference refresh refused regex region register registry
    regression regular reject relative release reload rely remote remove rename render repair repeat replace replay
    replica repo report reporter repository request require required reserved reset resolve resource response rest
    restart restore result resume retry return reuse reverse revert review revision right role rollback rollout root
    rotate route router ruby rule run runner running runtime rust safe same sample sandbox save scale scan scenario
    schedule schema scope screen script scss search second secondary secret section secure security seed select
    selector self send separate sequence serial serve server service session set setting setup several shard share
    shared shell ship short should show shuffle shutdown side sign signal signature silent simple simulate simulator
    since single site size skip slice slim slow small smoke snapshot socket soft some sort source south space span
    spec specific specified split sql sqlite src stable stack stage staging standard start stash stat state
    statement static statistic status std stderr stdin stdout step still stop storage store stream strict string
    struct structure stub style subcommand subject submit submodule subset success such suffix suite summary support
    supported switch symbol sync syntax sys system table tag tail take target task team telemetry temp template
    terminal test testing text than that the their them theme then there these they this thread threshold through
    tidy time timeout timer timestamp title tmp to today together token toml too tool toolchain top topic total
    touch trace track transform translate transport tree trigger trim true trunk try tsx tuple turn two txt type
    typecheck typescript ubuntu unable unchanged undefined under undo unexpected uninstall unique unit unknown
    unless unlock unpack unrecognized unset unstable unsupported until unused up update upgrade upload upper
    upstream us usage use used user using utf util utility valid validate validation value variable vendor venv
    verbose verification verify version via view visual volume wait want warn warning was watch watcher web weekly
    were west what when where whether which while who whole why wide widget width will window wire with within
    without word work worker workflow working workspace would wrap wrapper write writer wrong xml yaml yes yml you
    your zero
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
