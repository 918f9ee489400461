package study

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"
)

func TestAppsThatShareAShelfLoseNothing(t *testing.T) {
	shelf := Shelf(filepath.Join(t.TempDir(), "positions.json"))
	var group sync.WaitGroup
	for i := range 20 {
		group.Go(func() {
			if err := shelf.Add(Exhibit{Name: fmt.Sprint(i), Position: ParseRecord(opposition).Position}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got, err := shelf.Read(); err != nil || len(got) != 20 {
		t.Errorf("%d positions: %v", len(got), err)
	}
}

func TestAShelfKeepsFieldsThatItDoesNotKnow(t *testing.T) {
	sample, err := os.ReadFile("testdata/positions-extra-fields.json")
	if err != nil {
		t.Fatal(err)
	}
	added := Exhibit{Name: "New", Position: ParseRecord(opposition).Position}
	for _, text := range []string{string(sample), `{"of": {"positions": 1}, "Positions" : [ ] , "version": 1, "more": [null]}`} {
		shelf := Shelf(filepath.Join(t.TempDir(), "positions.json"))
		err := errors.Join(os.WriteFile(string(shelf), []byte(text), 0o600), shelf.Add(added))
		if got, _ := shelf.Read(); err != nil || got[len(got)-1] != added {
			t.Fatalf("got %v, %v", got, err)
		}
		err = shelf.Remove(added)
		written, _ := os.ReadFile(string(shelf))
		var got, want any
		if err := errors.Join(err, json.Unmarshal(written, &got), json.Unmarshal([]byte(text), &want)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%v; the file holds\n%s", err, written)
		}
	}
}
