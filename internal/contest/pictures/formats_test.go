package pictures

import "testing"

func TestFormatsAreToldByContent(t *testing.T) {
	for data, want := range map[string]string{
		"\x89PNG\r\n\x1a\n....":                     ".png",
		"\xff\xd8\xff\xe1..Exif":                    ".jpg",
		"GIF89a....":                                ".gif",
		"RIFF\x00\x00\x00\x00WEBPVP8 ":              ".webp",
		`<svg xmlns="http://www.w3.org/2000/svg"/>`: ".svg",
		"\ufeff<?xml version='1.0' encoding='iso-8859-1'?>\r\n<!-- Generator -->\r\n<!DOCTYPE svg [<!ENTITY ns 'x'>]><svg xmlns='&ns;'>": ".svg",
		"<html><svg></svg></html>": "",
		"%PDF-1.7":                 "",
		"":                         "",
	} {
		if got := extensions[mediaTypeOf([]byte(data))]; got != want {
			t.Errorf("%q is taken for %q, want %q", data, got, want)
		}
	}
}
