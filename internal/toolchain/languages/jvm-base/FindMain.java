import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes OUT/main-class: the compiled class with a main method that came from the entry point. */
final class FindMain {
    private static final Path OUT = Path.of(System.getenv("OUT"));

    public static void main(String[] args) throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.walk(OUT)) {
            files = all.filter(file -> file.toString().endsWith(".class"))
                .sorted(Comparator.comparing((Path file) -> !file.endsWith("Player.class")).thenComparing(file -> file))
                .collect(Collectors.toList());
        }
        var loader = new URLClassLoader(new URL[] {OUT.toUri().toURL()});
        // A class file holds the name of its source file.
        String source = asBytes(Path.of(args[0]).getFileName().toString().getBytes(StandardCharsets.UTF_8));
        for (Path file : files) {
            String name = OUT.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.');
            if (asBytes(Files.readAllBytes(file)).contains(source) && hasMain(name, loader)) {
                Files.writeString(OUT.resolve("main-class"), '"' + name + '"');
                return;
            }
        }
        System.err.println("error: the entry point has no main function");
        System.exit(1);
    }

    private static String asBytes(byte[] bytes) { return new String(bytes, StandardCharsets.ISO_8859_1); }

    private static boolean hasMain(String name, ClassLoader loader) {
        try {
            return Modifier.isStatic(Class.forName(name, false, loader).getMethod("main", String[].class).getModifiers());
        } catch (ReflectiveOperationException | LinkageError absent) {
            return false;
        }
    }
}
