using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;

static class Start
{
    static int Main(string[] names)
    {
        string roslyn = Path.Combine(Environment.GetEnvironmentVariable("SDK"), "Roslyn", "bincore");
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string file = Path.Combine(roslyn, name.Name + ".dll");
            return File.Exists(file) ? context.LoadFromAssemblyPath(file) : null;
        };
        return Build.Run(names);
    }
}

/// <summary>Compiles the entry point with as many of the other files as it needs, whatever projects they are in.</summary>
static class Build
{
    const int MostRounds = 8;
    const int MostErrors = 20;

    /// <summary>What a project with ImplicitUsings gets.</summary>
    const string ImplicitUsings = "global using System; global using System.Collections.Generic; global using System.IO;"
        + "global using System.Linq; global using System.Threading; global using System.Threading.Tasks;";

    static CSharpCommandLineArguments settings;
    static MetadataReference[] references;
    static readonly SortedSet<string> unknownUsings = new();

    [MethodImpl(MethodImplOptions.NoInlining)] // Roslyn cannot be loaded until Main has said where it is
    public static int Run(string[] names)
    {
        string[] flags = Environment.GetEnvironmentVariable("FLAGS").Split(' ', StringSplitOptions.RemoveEmptyEntries);
        settings = CSharpCommandLineParser.Default.Parse(flags.Append("bot.cs"), Environment.CurrentDirectory, null);
        if (settings.Errors.Any(IsError))
        {
            return Report(settings.Errors);
        }
        references = Directory.GetFiles(Environment.GetEnvironmentVariable("REFERENCES"), "*.dll")
            .Select(file => (MetadataReference)MetadataReference.CreateFromFile(file)).ToArray();

        List<SyntaxTree> all = names.Select(name => Parse(File.ReadAllText(name), name)).ToList();
        // A merged file needs none of the sources beside it, and would clash with them.
        if (all.Count > 1 && Compile(all.Take(1).ToList()).Count == 0)
        {
            return 0;
        }
        List<Diagnostic> reported = CompileMending(all), errors = reported;
        // A file that was taken for a name that it only happens to share is dropped if it does not compile.
        for (int round = 0; errors.Count > 0 && round < MostRounds; round++)
        {
            var broken = errors.Select(error => error.Location.SourceTree?.FilePath).Where(name => name != names[0]).ToHashSet();
            if (all.RemoveAll(tree => broken.Contains(tree.FilePath)) == 0)
            {
                break;
            }
            errors = CompileMending(all);
        }
        return errors.Count == 0 ? 0 : Report(reported);
    }

    static SyntaxTree Parse(string text, string name) =>
        CSharpSyntaxTree.ParseText(text, settings.ParseOptions, name, Encoding.UTF8);

    /// <summary>Compiles as the files are and, if names are missing, as a project file may have made them compile.</summary>
    static List<Diagnostic> CompileMending(List<SyntaxTree> trees)
    {
        List<Diagnostic> errors = Compile(trees);
        if (errors.Any(error => UsingAt(error) != null))
        {
            trees = trees.Select(tree => WithoutUnknownUsings(tree, errors)).ToList();
            errors = Compile(trees);
        }
        if (errors.Any(error => error.Id is "CS0103" or "CS0246" or "CS1061" or "CS1935" or "CS0308" or "CS0411" or "CS1501"))
        {
            List<Diagnostic> remaining = Compile(trees.Append(Parse(ImplicitUsings, "")).ToList());
            return remaining.Count < errors.Count ? remaining : errors;
        }
        return errors;
    }

    /// <summary>Returns the directive, if the error is about using a namespace that is not there.</summary>
    static UsingDirectiveSyntax UsingAt(Diagnostic error) => error.Id is "CS0246" or "CS0234"
        ? error.Location.SourceTree?.GetRoot().FindNode(error.Location.SourceSpan).FirstAncestorOrSelf<UsingDirectiveSyntax>()
        : null;

    /// <summary>Editors leave such directives behind. They become spaces, so that lines keep their numbers.</summary>
    static SyntaxTree WithoutUnknownUsings(SyntaxTree tree, List<Diagnostic> errors)
    {
        char[] text = tree.ToString().ToCharArray();
        foreach (var directive in errors.Where(error => error.Location.SourceTree == tree).Select(UsingAt).Where(found => found != null))
        {
            unknownUsings.Add(directive.ToString());
            for (int i = directive.Span.Start; i < directive.Span.End; i++)
            {
                text[i] = text[i] == '\n' ? '\n' : ' ';
            }
        }
        return Parse(new string(text), tree.FilePath);
    }

    /// <summary>Returns the errors. With none, the program is in OUT.</summary>
    static List<Diagnostic> Compile(List<SyntaxTree> trees)
    {
        var options = settings.CompilationOptions.WithModuleName(null).WithWarningLevel(0).WithConcurrentBuild(false);
        var compilation = CSharpCompilation.Create("bot", trees, references, options);
        compilation = compilation.WithOptions(options.WithMainTypeName(MainType(compilation, trees[0])));
        using var program = new MemoryStream();
        // With symbols, a stack trace has line numbers.
        EmitResult result = compilation.Emit(program, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
        if (result.Success)
        {
            File.WriteAllBytes(Path.Combine(Environment.GetEnvironmentVariable("OUT"), "bot.dll"), program.ToArray());
        }
        return result.Diagnostics.Where(IsError).ToList();
    }

    /// <summary>Returns the entry point's type that has a Main, or null to leave the choice to the compiler.</summary>
    static string MainType(CSharpCompilation compilation, SyntaxTree entry)
    {
        if (entry.GetCompilationUnitRoot().Members.OfType<GlobalStatementSyntax>().Any())
        {
            return null;
        }
        TypeDeclarationSyntax type = entry.GetRoot().DescendantNodes(node => node is not BlockSyntax).OfType<MethodDeclarationSyntax>()
            .Where(method => method.Identifier.ValueText == "Main" && method.Modifiers.Any(SyntaxKind.StaticKeyword))
            .Select(method => method.Parent).OfType<TypeDeclarationSyntax>()
            .OrderBy(found => found.Identifier.ValueText != "Player") // the one that CodinGame's template has
            .FirstOrDefault();
        return type == null ? null : compilation.GetSemanticModel(entry).GetDeclaredSymbol(type).ToDisplayString();
    }

    static bool IsError(Diagnostic message) => message.Severity == DiagnosticSeverity.Error;

    static int Report(IEnumerable<Diagnostic> errors)
    {
        foreach (Diagnostic error in errors.Take(MostErrors))
        {
            Console.Error.WriteLine(error);
        }
        foreach (string directive in unknownUsings)
        {
            Console.Error.WriteLine($"note: `{directive}` names nothing in the standard library or the bot's own files; no NuGet package is downloaded");
        }
        return 1;
    }
}
