# Loaded before a bot: its answers are flushed, and modules are found in its folder and those above it.
package BotarenaStart;
use strict;
use warnings;

$| = 1;
my $folder = $0 =~ m{^/} ? $0 : "./$0";
push @INC, $folder, "$folder/lib" while $folder =~ s{(?<=.)/[^/]*$}{};

1;
