package shapes_test

import (
	"strings"
	"testing"

	"github.com/botarena/botarena/internal/problem"
	"github.com/botarena/botarena/internal/shapes"
)

func TestASoundFramePasses(t *testing.T) {
	for _, frame := range []string{
		`{}`,
		`{"shapes":null,"canvas":null,"views":[null,{}]}`,
		`{"canvas":{"width":8,"height":0.5,"background":"#fff"},"shapes":[
			{"type":"rectangle","x":-1,"y":0,"width":0,"height":1,"radius":1,"fill":"seat7","id":1,"keep":true,"unknown":[]},
			{"type":"circle","x":0,"y":0,"radius":1,"stroke":"Orange","answer":3,"id":"1","title":{"ja":"石"}},
			{"type":"line","points":[[0,0],[1,1]],"fill":null},
			{"type":"polygon","points":[],"fill":"#11223344"},
			{"type":"text","x":0,"y":0,"text":7,"align":"left","bold":false},
			{"type":"picture","x":0,"y":0,"width":1,"height":1,"src":"a.png","rotation":-90}]}`,
	} {
		if err := shapes.Check([]byte(frame)); err != nil {
			t.Errorf("%s: %v", frame, err)
		}
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	const circle = `{"type":"circle","x":0,"y":0,"radius":1`
	for frame, want := range map[string]string{
		`[]`:                                  "must be a JSON object",
		`{"shapes":{}}`:                       `"shapes" must be a list`,
		`{"shapes":[3]}`:                      `shapes[0] needs a "type"`,
		`{"shapes":[{"type":"rect"}]}`:        `one of ["circle" "line" "picture" "polygon" "rectangle" "text"]`,
		`{"canvas":{"width":0,"height":1}}`:   `the "width" of canvas is 0, but must be a positive number`,
		`{"canvas":[1,1]}`:                    `canvas has no "width"`,
		`{"views":[{},{"shapes":[{"x":1}]}]}`: `in views[1], shapes[0] needs`,
		`{"shapes":[` + circle + `},{"type":"circle","x":0,"y":0,"r":1}]}`: `shapes[1] (circle) has no "radius"`,
		`{"shapes":[` + circle + `,"fill":"seat8"}]}`:                      `the "fill" of shapes[0] (circle) is "seat8", but must be a colour`,
		`{"shapes":[` + circle + `,"id":[1]}]}`:                            `the "id" of shapes[0] (circle) is [1]`,
		`{"shapes":[` + circle + `,"align":{}}]}`:                          `the "align" of shapes[0] (circle) is {}`,
		`{"shapes":[` + circle + `,"id":1},` + circle + `,"id":1}]}`:       `shapes[1] has the same id as shapes[0]`,
		`{"shapes":[{"type":"line","points":[0,0,1,1]}]}`:                  `must be a list of points`,
	} {
		err := shapes.Check([]byte(frame))
		if refusal := problem.From(err); refusal == nil || !strings.Contains(refusal.Message.EN, want) || strings.Contains(refusal.Message.JA, "%!") {
			t.Errorf("%s: got %v, want a problem with %s", frame, err, want)
		}
	}
}
