;; Compiles a bot that has a -main ahead of time, so that it starts sooner. Compiling runs the
;; top-level forms, so a script, which would begin to play, is only read now and compiled at its start.
(require '[clojure.java.io :as io])

(def entry (first *command-line-args*))
(def out (System/getenv "OUT"))

(defn read-forms []
  (with-open [reader (clojure.lang.LineNumberingPushbackReader. (io/reader entry))]
    (try
      (binding [*read-eval* false
                *default-data-reader-fn* tagged-literal
                *reader-resolver* (reify clojure.lang.LispReader$Resolver
                                    (currentNS [_] 'user)
                                    (resolveClass [_ name] name)
                                    (resolveAlias [_ name] name)
                                    (resolveVar [_ name] name))]
        (doall (take-while #(not= ::end %) (repeatedly #(read {:eof ::end} reader)))))
      (catch Exception error
        (throw (ex-info (str entry ":" (.getLineNumber reader) ": error: " (ex-message (or (ex-cause error) error))) {}))))))

(defn starts-with? [form head] (and (seq? form) (= head (first form))))

(defn build []
  (let [forms (read-forms)
        space (some #(when (starts-with? % 'ns) (second %)) forms)
        has-main (some #(and (starts-with? % 'defn) (= '-main (second %))) forms)
        starts-itself (some #(starts-with? % '-main) forms)
        stage (io/file (System/getenv "TMPDIR") "classes")]
    (spit (io/file stage "botarena_start.clj")
          (if (and space has-main (not starts-itself))
            (let [file (io/file stage (str (.replace (namespace-munge space) \. \/) ".clj"))]
              (io/make-parents file)
              (io/copy (io/file entry) file)
              (pr-str `(~'ns ~'botarena-start (:require ~space) (:gen-class)) `(~'defn ~'-main [] (~(symbol (str space) "-main")))))
            (do
              (io/copy (io/file entry) (io/file out "botarena_script.clj"))
              (pr-str '(ns botarena-start (:gen-class))
                      `(~'defn ~'-main []
                        (binding [*ns* (create-ns '~'user)]
                          (refer '~'clojure.core)
                          (load "/botarena_script")
                          ~(when (and has-main (not starts-itself)) `((resolve '~(symbol (str (or space 'user)) "-main"))))))))))
    (binding [*compile-path* out]
      (compile 'botarena-start))
    (spit (io/file out "main-class") "botarena_start")))

(try
  (build)
  (catch Throwable error
    (binding [*out* *err*]
      (run! (comp println ex-message) (take-while some? (iterate ex-cause error))))
    (System/exit 1)))
(System/exit 0)
