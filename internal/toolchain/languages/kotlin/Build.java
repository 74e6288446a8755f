import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jetbrains.kotlin.cli.common.ExitCode;
import org.jetbrains.kotlin.cli.jvm.K2JVMCompiler;
import org.jetbrains.kotlin.config.LanguageVersion;

/** Compiles the entry point with as many of the other files as it needs, in one JVM however many tries that takes. */
final class Build {
    private static final String FORMER = System.getenv("WARM") + "/former";
    private static final int MOST_ROUNDS = 4;
    /** What must stand before an import. */
    private static final Pattern HEADER = Pattern.compile("(?m)^[ \\t]*(?:package[ \\t]+[\\p{L}\\w.`]+|@file:.*\\))");

    /** Returns the compiler's complaints, or null if it succeeded. */
    private static String compile(List<String> files, String out, List<String> dialect) {
        var options = new ArrayList<>(List.of("-no-stdlib", "-no-reflect", "-nowarn", "-Xdisable-default-scripting-plugin",
            "-cp", System.getenv("RUNTIME") + ":" + FORMER, "-d", out));
        options.addAll(List.of(System.getenv("FLAGS").split("\\s+")));
        options.remove("");
        options.addAll(dialect);
        options.addAll(files);
        var said = new ByteArrayOutputStream();
        ExitCode code = new K2JVMCompiler().exec(new PrintStream(said, true, StandardCharsets.UTF_8), options.toArray(new String[0]));
        return code == ExitCode.OK ? null : said.toString(StandardCharsets.UTF_8);
    }

    /** CodinGame has Kotlin 1, some of whose functions Kotlin 2 refuses. */
    private static List<String> kotlin1() {
        LanguageVersion old = LanguageVersion.fromVersionString("1.9");
        boolean isOlder = old != null && old.compareTo(LanguageVersion.LATEST_STABLE) < 0 && !old.isUnsupported();
        return isOlder ? List.of("-language-version", "1.9", "-api-version", "1.9", "-Xsuppress-version-warnings") : List.of();
    }

    /** Imports Former.kt without moving any line, and returns the name under which the file is compiled. */
    private static String prepare(String name) throws IOException {
        String text = Files.readString(Path.of(name));
        int end = 0;
        for (Matcher header = HEADER.matcher(text); header.find(); ) {
            end = header.end();
            if (header.group().trim().startsWith("package")) {
                break;
            }
        }
        String rest = text.substring(end);
        String added = end == 0 ? "import botarena.former.*;" : "; import botarena.former.*" + (rest.startsWith(";") ? "" : ";");
        String compiled = name.endsWith(".kt") ? name : name + ".kt";
        Files.writeString(Path.of(compiled), text.substring(0, end) + added + rest);
        return compiled;
    }

    private static boolean blames(String complaints, String file) {
        String start = Path.of(file).normalize() + ":";
        return complaints.lines().anyMatch(line -> line.startsWith(start) && line.contains(": error: "));
    }

    public static void main(String[] names) throws IOException {
        if (names[0].equals("--prepare")) {
            Files.createDirectories(Path.of(FORMER));
            finish(compile(List.of(names[1]), FORMER, kotlin1()));
        }
        var all = new ArrayList<String>();
        for (String name : names) {
            all.add(prepare(name));
        }
        String out = System.getenv("OUT"), entry = all.get(0);
        String reported = compile(all, out, kotlin1()), complaints = reported;
        // A file that was taken for a name that it only happens to share is dropped if it does not compile.
        var kept = new ArrayList<>(all);
        for (int round = 0; complaints != null && round < MOST_ROUNDS; round++) {
            String latest = complaints;
            if (!kept.removeIf(file -> !file.equals(entry) && blames(latest, file))) {
                break;
            }
            complaints = compile(kept, out, kotlin1());
        }
        if (complaints != null && (kotlin1().isEmpty() || compile(all, out, List.of()) != null)) {
            finish(reported.replace("; import botarena.former.*;", "").replace("import botarena.former.*;", ""));
        }
        FindMain.main(new String[] {entry});
        finish(null);
    }

    /** The compiler leaves threads behind. */
    private static void finish(String complaints) {
        System.err.print(complaints == null ? "" : complaints);
        System.exit(complaints == null ? 0 : 1);
    }
}
