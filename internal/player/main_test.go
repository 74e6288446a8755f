package player_test

import (
	"os"
	"testing"

	"github.com/botarena/botarena/internal/store/storetest"
)

func TestMain(m *testing.M) { os.Exit(storetest.Main(m)) }
