import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles the entry point with as many of the other files as it needs, whatever they are called. */
final class Build {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
    private static final Path OUT = Path.of(System.getenv("OUT"));
    private static final int MOST_ROUNDS = 5;

    private static final class Source extends SimpleJavaFileObject {
        private final String name;

        Source(String name) {
            super(Path.of(name).toUri(), Kind.SOURCE);
            this.name = name;
        }

        @Override public String getName() { return name; }
        @Override public boolean isNameCompatible(String className, Kind kind) { return !className.endsWith("-info"); }
        @Override public CharSequence getCharContent(boolean lenient) throws IOException { return Files.readString(Path.of(name)); }
    }

    /** Returns the errors. With none, the classes and the name of the main one are in OUT. */
    private static List<Diagnostic<? extends JavaFileObject>> compile(List<Source> sources, String... extra) throws IOException {
        var options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-Xmaxerrs", "20"));
        options.addAll(List.of(System.getenv("FLAGS").split("\\s+")));
        options.addAll(List.of(extra));
        options.remove("");
        var messages = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) COMPILER.getTask(Writer.nullWriter(), FILES, messages, options, null, sources);
        CompilationUnitTree entry = task.parse().iterator().next();
        List<String> mains = mainsOf(entry, sources.get(0).name);
        if (messages.getDiagnostics().stream().noneMatch(Build::isError)) {
            task.generate();
        }
        List<Diagnostic<? extends JavaFileObject>> errors =
            messages.getDiagnostics().stream().filter(Build::isError).collect(Collectors.toList());
        if (errors.isEmpty() && mains.isEmpty()) {
            System.err.println(sources.get(0).name + ":1: error: no class here has the method public static void main(String[] args)");
            System.exit(1);
        }
        if (errors.isEmpty()) {
            Files.writeString(OUT.resolve("main-class"), mains.get(0));
        }
        return errors;
    }

    private static boolean isError(Diagnostic<?> message) { return message.getKind() == Diagnostic.Kind.ERROR; }

    /**
     * Returns the classes that have a main method, the bot's first. That one reads its input. Among equals it is the one
     * that starts at home (public, or named as the file is), then the one that starts on CodinGame, then the longest.
     */
    private static List<String> mainsOf(CompilationUnitTree entry, String path) {
        var types = new LinkedHashMap<String, ClassTree>();
        findClasses(entry.getTypeDecls(), entry.getPackageName() == null ? "" : entry.getPackageName() + ".", types);
        var mains = new ArrayList<>(types.keySet());
        mains.removeIf(name -> types.get(name).getMembers().stream().noneMatch(Build::isMain));
        if (mains.size() < 2) {
            return mains;
        }
        Set<String> readers = readersAmong(types.values());
        String stem = Path.of(path).getFileName().toString().replaceAll("\\..*", "");
        Function<String, String> simple = name -> types.get(name).getSimpleName().toString();
        mains.sort(Comparator.comparing((String name) -> !readers.contains(simple.apply(name)))
            .thenComparing(name -> name.contains("$") || !types.get(name).getModifiers().getFlags().contains(Modifier.PUBLIC))
            .thenComparing(name -> !simple.apply(name).equals(stem))
            .thenComparing(name -> !simple.apply(name).equals("Player"))
            .thenComparing(name -> -types.get(name).toString().length()));
        return mains;
    }

    /** Returns the simple names of the classes that mention System.in, or a class that does. */
    private static Set<String> readersAmong(Collection<ClassTree> types) {
        var words = new LinkedHashMap<String, Set<String>>();
        for (ClassTree type : types) {
            String code = type.toString().replace("System.in", "System_in");
            words.put(type.getSimpleName().toString(), new HashSet<>(List.of(code.split("[^\\p{L}\\w]+"))));
        }
        var readers = new HashSet<>(List.of("System_in"));
        for (int known = 0; known < readers.size(); ) {
            known = readers.size();
            words.forEach((name, used) -> {
                if (!Collections.disjoint(used, readers)) {
                    readers.add(name);
                }
            });
        }
        return readers;
    }

    private static void findClasses(List<? extends Tree> members, String prefix, Map<String, ClassTree> found) {
        for (Tree member : members) {
            if (member instanceof ClassTree) {
                var type = (ClassTree) member;
                found.put(prefix + type.getSimpleName(), type);
                findClasses(type.getMembers(), prefix + type.getSimpleName() + "$", found);
            }
        }
    }

    private static boolean isMain(Tree member) {
        if (!(member instanceof MethodTree)) {
            return false;
        }
        var method = (MethodTree) member;
        return method.getName().contentEquals("main") && method.getParameters().size() == 1
            && method.getModifiers().getFlags().containsAll(List.of(Modifier.PUBLIC, Modifier.STATIC));
    }

    public static void main(String[] names) throws IOException {
        FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(OUT));
        FILES.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of());
        List<Source> all = List.of(names).stream().map(Source::new).collect(Collectors.toList());
        Source entry = all.get(0);
        if (all.size() > 1 && compile(List.of(entry)).isEmpty()) {
            return;
        }
        var reported = compile(all);
        var errors = reported;
        // A file that was taken for a name that it only happens to share is dropped if it does not compile.
        var kept = new ArrayList<>(all);
        for (int round = 0; !errors.isEmpty() && round < MOST_ROUNDS; round++) {
            var broken = errors.stream().map(Diagnostic::getSource).filter(file -> file != entry).collect(Collectors.toList());
            if (!kept.removeAll(broken)) {
                break;
            }
            errors = compile(kept);
        }
        // Words such as yield and record have been reserved since.
        if (!errors.isEmpty() && !compile(all, "-source", "8", "-target", "8").isEmpty()) {
            reported.forEach(System.err::println);
            System.exit(1);
        }
    }
}
