package contest

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"time"
)

var wordStart = regexp.MustCompile(`([a-z])([A-Z][a-z]|URL)`)

// changedFields tells the audit log how two structs of one type differ. Where there was no old one, it lists what is set.
func changedFields[T any](old *T, changed T) string {
	var changes []string
	for field, value := range reflect.ValueOf(changed).Fields() {
		name := strings.ToLower(wordStart.ReplaceAllString(field.Name, "$1 $2"))
		if old == nil {
			if !value.IsZero() {
				changes = append(changes, fmt.Sprintf("%s: %.100s", name, auditText(value)))
			}
		} else if before, after := auditText(reflect.ValueOf(*old).FieldByName(field.Name)), auditText(value); before != after {
			changes = append(changes, fmt.Sprintf("%s: %.100s → %.100s", name, before, after))
		}
	}
	return strings.Join(changes, "; ")
}

func auditText(value reflect.Value) (text string) {
	switch v := value.Interface().(type) {
	case *time.Time:
		if v != nil {
			text = v.UTC().Format(time.DateTime + " MST")
		}
	case []string:
		text = strings.Join(v, ", ")
	default:
		text = fmt.Sprintf("%+v", v)
	}
	if text == "" {
		return "none"
	}
	return text
}
