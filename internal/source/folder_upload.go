package source

import "bytes"

// FromFolderUpload is FromUpload for a whole folder, such as a game's, which has an archive's limits and not a submission's.
func FromFolderUpload(uploaded Files) (Files, error) {
	if uploaded.IsArchive() {
		return FromUpload(uploaded)
	}
	c := newCollector(nil)
	for _, name := range uploaded.Names() {
		if err := c.add(entry{name: name, size: int64(len(uploaded[name])), open: opened(bytes.NewReader(uploaded[name]))}); err != nil {
			return nil, err
		}
	}
	return c.finish()
}
