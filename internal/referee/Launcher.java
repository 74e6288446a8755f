import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Plays matches of a game of CodinGame's SDK, one after another. It speaks the SDK's protocol with two more blocks:
 * MATCH, from the host, names the league of the next match, and SEATS, to the host, has a line for each seat with its
 * score, whether it is still active and whether it has timed out. It names the SDK's classes only as text, so that
 * one build serves every version.
 */
final class Launcher {
    private static final String CORE = "com.codingame.gameengine.core.";
    private static final BufferedReader HOST = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    private static final PrintStream TO_HOST = System.out;

    /** The argument is the folder of the jars whose classes are loaded afresh for each match. */
    public static void main(String[] args) throws IOException {
        Map<String, byte[]> classes = readClasses(new File(args[0]));
        Properties properties = System.getProperties();
        // What is not a MATCH is the last request of the match before, which the SDK never reads.
        for (String line = HOST.readLine(); line != null; line = HOST.readLine()) {
            if (line.equals("[[MATCH] 1]")) {
                System.setIn(InputStream.nullInputStream());
                System.setOut(new PrintStream(OutputStream.nullOutputStream()));
                System.setProperties((Properties) properties.clone());
                System.setProperty("league.level", HOST.readLine());
                new Match(new MatchLoader(classes)).play();
            }
        }
    }

    private static Map<String, byte[]> readClasses(File folder) throws IOException {
        var classes = new HashMap<String, byte[]>();
        for (File file : folder.listFiles()) {
            // A game may replace one of the SDK's classes.
            boolean isGame = file.getName().equals("game.jar");
            try (var jar = new ZipFile(file)) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    String name = entry.getName().replaceFirst("\\.class$", "").replace('/', '.');
                    if (entry.getName().endsWith(".class") && (isGame || !classes.containsKey(name))) {
                        classes.put(name, jar.getInputStream(entry).readAllBytes());
                    }
                }
            }
        }
        return classes;
    }

    /** Games keep rules, counters and boards in static fields, so no two matches may share their classes. */
    private static final class MatchLoader extends ClassLoader {
        private final Map<String, byte[]> classes;

        MatchLoader(Map<String, byte[]> classes) {
            this.classes = classes;
        }

        @Override protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    /** One match, and the stream from which its referee reads. */
    private static final class Match extends InputStream {
        private final ClassLoader loader;
        /** What the referee has printed since it last read. */
        private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
        private byte[] line = {};
        private int position;

        private Object manager;
        private Field players;
        private Method score, isActive, hasTimedOut;

        Match(ClassLoader loader) {
            this.loader = loader;
        }

        /** Does as the SDK's RefereeMain.start, but keeps hold of the game's manager, to look at its players. */
        void play() {
            Thread.currentThread().setContextClassLoader(loader);
            try {
                Class<?> managers = core("GameManager"), multiplayer = core("AbstractMultiplayerPlayer");
                players = opened(managers.getDeclaredField("players"));
                score = multiplayer.getMethod("getScore");
                isActive = multiplayer.getMethod("isActive");
                hasTimedOut = opened(core("AbstractPlayer").getDeclaredMethod("hasTimedOut"));

                Object module = opened(core("GameEngineModule").getDeclaredConstructor()).newInstance();
                Object injector = guice("Guice").getMethod("createInjector", Iterable.class).invoke(null, List.of(module));
                Object type = guice("util.Types").getMethod("newParameterizedType", Type.class, Type[].class)
                    .invoke(null, managers, new Type[] {core("AbstractPlayer")});
                Object key = guice("Key").getMethod("get", Type.class).invoke(null, type);
                manager = guice("Injector").getMethod("getInstance", guice("Key")).invoke(injector, key);
                opened(managers.getDeclaredMethod("start", InputStream.class, PrintStream.class))
                    .invoke(manager, this, new PrintStream(printed, false, StandardCharsets.UTF_8));
                flush();
            } catch (ReflectiveOperationException | IOException | RuntimeException | Error failure) {
                fail(failure instanceof InvocationTargetException ? failure.getCause() : failure);
            }
        }

        private Class<?> core(String name) throws ClassNotFoundException { return loader.loadClass(CORE + name); }

        private Class<?> guice(String name) throws ClassNotFoundException { return loader.loadClass("com.google.inject." + name); }

        private static <T extends AccessibleObject> T opened(T member) {
            member.setAccessible(true);
            return member;
        }

        /** Older versions of the SDK have no FAIL, and none has it for a failure to start. */
        private static void fail(Throwable failure) {
            var trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            System.err.print(trace);
            Throwable cause = failure;
            for (int depth = 0; cause.getCause() != null && depth < 20; depth++) {
                cause = cause.getCause();
            }
            send("[[FAIL] 1]\n" + cause.toString().replaceAll("\\s+", " ") + "\n");
        }

        private static void send(String text) {
            byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
            TO_HOST.write(bytes, 0, bytes.length);
            TO_HOST.flush();
        }

        private void flush() throws IOException {
            if (printed.size() == 0) {
                return;
            }
            var blocks = new StringBuilder();
            try {
                List<?> seats = (List<?>) players.get(manager);
                blocks.append("[[SEATS] ").append(seats.size()).append("]\n");
                for (Object seat : seats) {
                    blocks.append(score.invoke(seat)).append(' ').append(isActive.invoke(seat)).append(' ');
                    blocks.append(hasTimedOut.invoke(seat)).append('\n');
                }
            } catch (ReflectiveOperationException failure) {
                throw new IOException(failure);
            }
            // The SDK counts a lone CR as a line end too.
            blocks.append(printed.toString(StandardCharsets.UTF_8).replace("\r\n", "\n").replace('\r', '\n'));
            printed.reset();
            send(blocks.toString());
        }

        /** Gives at most one line, since the SDK's scanner reads as far ahead as it can. */
        @Override public int read(byte[] into, int offset, int length) throws IOException {
            if (position == line.length) {
                flush();
                String next = HOST.readLine();
                if (next == null) {
                    return -1;
                }
                line = (next + "\n").getBytes(StandardCharsets.UTF_8);
                position = 0;
            }
            int count = Math.min(length, line.length - position);
            System.arraycopy(line, position, into, offset, count);
            position += count;
            return count;
        }

        @Override public int read() throws IOException {
            var one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }
    }
}
