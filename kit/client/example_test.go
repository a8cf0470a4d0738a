package client_test

import (
	"fmt"

	"assay/kit/client"
)

func ExampleStream_Join() {
	stream := client.Stream{
		`{"choices": [{"delta": {"role": "assistant"}}]}`,
		`{"choices": [{"delta": {"content": "You paid "}}]}`,
		`{"choices": [{"delta": {"content": "12 EUR."}}]}`,
		`[DONE]`,
	}
	fmt.Println(stream.Join("choices[0].delta.content"))
	// Output: You paid 12 EUR. <nil>
}

func ExampleQuote() {
	fmt.Println(client.Quote("grep", "it's $HOME") + " | wc -l")
	// Output: 'grep' 'it'\''s $HOME' | wc -l
}

func ExampleLocator_In() {
	fmt.Println(client.Text("Remove").In(client.CSS("tr").At(2)).In(client.ID("basket")))
	// Output: text "Remove" in css "tr" (match 2) in id "basket"
}

func ExampleTable_Records() {
	table := client.Table{Header: []string{"Item", "Price"}, Rows: [][]string{{"Tea", "3"}, {"Sold out"}}}
	fmt.Println(table.Records())
	// Output: [map[Item:Tea Price:3] map[Item:Sold out]]
}
