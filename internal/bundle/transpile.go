package bundle

import (
	"fmt"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// Transpile turns one TypeScript module into JavaScript, as tsc does for a target of ES6. It checks no types.
func Transpile(name string, source []byte) ([]byte, error) {
	result := esbuild.Transform(string(source), esbuild.TransformOptions{
		Loader:      esbuild.LoaderTS,
		Charset:     esbuild.CharsetUTF8,
		TsconfigRaw: `{"compilerOptions": {"useDefineForClassFields": false}}`,
	})
	if len(result.Errors) > 0 {
		return nil, fmt.Errorf("%s: %s", name, result.Errors[0].Text)
	}
	return result.Code, nil
}
