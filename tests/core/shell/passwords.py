"""The ordinary ways to type a password. `{}` stands for it."""

# Its place gives it away, whatever it looks like.
SURE_PLACES = """
mongosh -u admin -p {} shop
mongodump --db shop -p={}
ldapadd -x -D cn=admin -w {} -f x.ldif
keytool -importcert -keystore a.jks -storepass {}
gh secret set DB_PASSWORD --body {}
gh secret set DEPLOY -b {}
twine upload -u bob -p {} dist/a.whl
aws ssm put-parameter --name /prod/db/password --type SecureString --value {}
aws secretsmanager create-secret --name shop --secret-string {}
az login --service-principal -u bob -p {}
helm registry login reg.example.test -p {}
ConvertTo-SecureString {} -AsPlainText -Force
gh api -H 'X-Auth: {}' user
oc login -u bob -p {}
htpasswd -b .htpasswd bob {}
rabbitmqctl add_user bob {}
redis-cli -a {} set a b
redis-cli auth {}
redis-cli config set requirepass {}
sqlcmd -S db -U sa -P {}
sqlplus scott/{}@orcl
smbclient //files/share -U bob%{}
zip -P {} out.zip a.txt
7z x -p{} a.7z
mariadb -u root -p{} shop
docker exec db mariadb -uroot -p{} shop
docker run -e DB_PW={} shop
docker login reg.example.test -p {}
kubectl create secret generic db --from-literal=login={}
helm install db bitnami/postgresql --set auth.postgresPassword={}
terraform apply -var db_pw={}
openssl enc -aes-256-cbc -k {} -in a.txt
openssl pkcs12 -export -passout pass:{}
ssh-keygen -t ed25519 -N {} -f id
security unlock-keychain -p {}
vault kv put kv/shop pw={}
git config user.password {}
nmcli dev wifi connect home password {}
./gradlew publish -PsigningPassword={}
mvn test -Ddb.pw={}
pytest --db-pass {} tests
acme sync --adminPassword {}
acme sync --pw={}
acme sync -Password {}
acme sync /password:{}
acme sync -p {}
python enrol.py -p {}
npm run enrol -- -p {}
acme sync -u bob:{}
python manage.py createuser bob --pwd {}
MYSQL_PWD={} acme sync
env DB_PW={} acme sync
export SHOP_PW={}; acme sync
$env:SHOP_PW = '{}'; acme sync
echo {} | sudo -S systemctl restart web
printf '%s\\n' {} | sudo -kS ls
echo bob:{} | chpasswd
(echo {}; echo {}) | passwd bob
echo {} | base64 | acme login
echo {} | gpg --batch --passphrase-fd 0 -d a.gpg
sudo -S ls <<< {}
curl -H 'X-Auth-Key: {}' https://api.example.test/a
curl -sSu bob:{} https://api.example.test/a
curl -d 'user=bob&pw={}' https://api.example.test/a
curl -d '{"user": "bob", "pwd": "{}"}' https://api.example.test/a
curl -d "{\\"pass\\":\\"{}\\"}" https://api.example.test/a
http -a bob:{} api.example.test
psql postgres://bob:{}@db/shop
psql -c "ALTER USER bob WITH PASSWORD '{}'"
mysql -e "CREATE USER bob IDENTIFIED BY '{}'"
acme migrate 'bob:{}@tcp(db:3306)/shop'
bash -c 'mongosh -u admin -p {} shop'
ssh db 'mongosh -u admin -p {} shop'
out=$(mongosh -u admin -p {} shop) && acme sync
cd db && timeout 9 mongosh -p {} 2>&1 | tail -3
""".strip().split("\n")
SURE_PLACES += ["sudo -S ls <<EOF\n{}\nEOF", "ssh db <<'EOF'\nmongosh -p {}\nEOF"]

# Nothing but its spelling tells it from any other value.
OTHER_PLACES = """
acme sync {}
acme sync bob {} --force
acme sync -x {}
acme sync --with {}
acme sync --with={}
acme sync -p{}
acme sync who={}
./enrol.sh bob {}
python enrol.py bob {}
npm run enrol -- {}
make enrol WHO={}
docker run --rm shop enrol {}
WHO={} acme sync
who={}; acme sync "$who"
for who in {} other; do acme sync $who; done
echo {} | acme sync
echo {} > who.txt && acme sync
acme sync <<< {}
curl -H 'X-Shop: {}' https://api.example.test/a
acme sync '{"who": "{}"}'
acme sync "https://api.example.test/a?who={}"
""".strip().split("\n")
