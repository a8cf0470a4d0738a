#!/bin/bash
# Commands as browsers, Postman and people write them.
API=http://api.example.test
NAME="Zoë O'Neil"

curl "$API/plain?b=2&a=1&a=3&empty=&odd=%26%3D+x"
curl -sSLXPUT $API/short -HContent-Type:application/json -d'{"big":12345678901234567890,"n":null}'
curl "${API}/form" -d a=1 -d 'b=two words' --data-urlencode "name=$NAME & co" --data-urlencode 'q=a&b=c'
curl -G "$API/get?first=1" -d limit=10 --data-urlencode 'q=50% off'
curl $API/query --url-query 'r=a b' --url-query +s=%41
curl "$API/json" --json '{"split":' --json ' "in two"}'
curl 'http://api.example.test/chrome' \
  -H 'accept: */*' \
  -H 'content-type: application/json;charset=UTF-8' \
  -H 'sec-ch-ua: "Chromium";v="130"' \
  --data-raw $'{"text":"it\'s 100% \\"ok\\"\\n\u0021 \x41"}' \
  --compressed
curl --location --request PATCH 'http://api.example.test/postman' \
--form 'quoted="a;b \"c\""' \
--form 'tag=x' --form 'tag=y' --form-string 'raw=@not;a=file'
curl $API/upload -F 'note=<note.txt' -F 'file=@note.txt;type=text/csv;filename=a.csv'
curl $API/file -H 'Content-Type: text/plain' -d @note.txt
curl $API/binary -H 'Content-Type: text/plain' --data-binary @note.txt
curl -X POST $API/heredoc -H 'Content-Type: application/json' --data-binary @- <<EOF
{"name": "$NAME", "price": "\$5", "quote": "\""}
EOF
curl $API/literal -H 'Content-Type: application/json' -d @- <<'EOF'
{"name": "$NAME"}
EOF
echo '{"piped": true}' | curl $API/piped -H 'Content-Type: application/json' -d @- | cat
curl $API/unlabelled -d '{"json": "under a form label"}'
curl $API/broken -H 'Content-Type: application/json' -d '{not json'
curl $API/xml -H 'Content-Type: text/xml' -d '<a x="1"><b/></a>'
curl $API/empty -d ''
curl -I $API/a/../head/
curl -X DELETE $API/things/17 $API/things/42 --next $API/caf%C3%A9/a%2Fb
