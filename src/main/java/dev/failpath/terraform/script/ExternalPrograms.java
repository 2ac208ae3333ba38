package dev.failpath.terraform.script;

import java.util.List;
import dev.failpath.terraform.provision.ModuleAnalysis;
import dev.failpath.host.ScriptHost;
final class ExternalPrograms {
 private ExternalPrograms() {}

 static List<ScriptHost> in(ModuleAnalysis analysis) { return List.of(); }
}
