"""Runs as `az`. It knows only the calls below, refuses what Azure would, and keeps its cloud in a file."""

import argparse
import json
import os
import re
import sys
import uuid
import zipfile
from pathlib import Path

FILE = Path(os.environ["STAND_IN_CLOUD"])
cloud = json.loads(FILE.read_text())
NAME = "pickaxe-k3v7q2m5x4abc"
BOT = "Microsoft.BotService/botServices"
REGIONAL = ("Microsoft.Storage/storageAccounts", "Microsoft.Web/serverfarms", "Microsoft.Web/sites")


def refuse(message):
    sys.exit(f"ERROR: {message}")


def group_of(name):
    return cloud["groups"].get(name) or refuse(f"(ResourceGroupNotFound) {name}")


def account_show(args):
    tenant = "games" if args.subscription else cloud["default_tenant"]
    return {"id": cloud["subscription"], "name": "Games", "tenantId": tenant}


def ad_app_create(args):
    """Like the real one, it takes over an app of the same name."""
    return {"appId": cloud["apps"].setdefault(args.display_name, str(uuid.uuid4()))}


def ad_sp_create(args):
    if args.id not in cloud["apps"].values() or args.id in cloud["principals"]:
        refuse(f"No such application, or its service principal exists: {args.id}")
    cloud["principals"].append(args.id)
    return {"appId": args.id}


def ad_sp_list(args):
    return [{"appId": app} for app in cloud["principals"] if app == args.spn]


def ad_app_show(args):
    names = [name for name, app in cloud["apps"].items() if app == args.id]
    return {"displayName": names[0]} if names else refuse(f"Resource '{args.id}' does not exist.")


def credential_list(args):
    ad_app_show(args)
    return cloud["credentials"].get(args.id, [])


def credential_create(args):
    given = json.loads(Path(args.parameters.removeprefix("@")).read_text())
    if set(given) != {"name", "issuer", "subject", "audiences"} or len(given["audiences"]) != 1:
        refuse("The credential needs a name, an issuer, a subject and one audience.")
    if not re.fullmatch(r"[A-Za-z0-9][\w-]{2,119}", given["name"]):
        refuse("That is not a credential's name.")
    if any(found[key] == given[key] for found in credential_list(args) for key in ("name", "subject")):
        refuse("The name, and the issuer with the subject, must be unique for the application.")
    cloud["credentials"].setdefault(args.id, []).append(given | {"id": str(uuid.uuid4())})
    return given


def group_show(args):
    return {"name": args.name, "tags": group_of(args.name).get("tags")}


def group_update(args):
    name, value = re.fullmatch(r"tags\.(\w+)=(.+)", args.set).groups()
    group_of(args.name).setdefault("tags", {})[name] = value
    return group_show(args)


def group_exists(args):
    return args.name in cloud["groups"]


def group_create(args):
    if args.location not in ("westeurope", "eastus", "swedencentral"):
        refuse(f"(LocationNotAvailableForResourceGroup) {args.location}")
    group = cloud["groups"].setdefault(args.name, {"location": args.location, "history": {}})
    if group["location"] != args.location:
        refuse("(InvalidResourceGroupLocation)")
    return {"name": args.name}


def deployment_group_list(args):
    return [
        {"name": name, "properties": run} for name, run in group_of(args.resource_group)["history"].items()
    ]


def read_template(args):
    """The template's parameters with the given ones over their defaults, and the names of its outputs."""
    template = Path(args.template_file).read_text()
    defaults = {"resourceGroup().location": group_of(args.resource_group)["location"], "'B1'": "B1", "{}": {}}
    defaults["''"] = ""
    parameters = {
        name: {"value": defaults[default]}
        for name, default in re.findall(r"^param (\w+) \w+ = (.+)$", template, re.M)
    }
    given = json.loads(Path(args.parameters.removeprefix("@")).read_text())["parameters"]
    for name, entry in given.items():
        if name not in parameters or type(entry["value"]) is not type(parameters[name]["value"]):
            refuse(f"(InvalidTemplate) parameter {name}")
    return parameters | given, re.findall(r"^output (\w+)", template, re.M)


def deployment_group_what_if(args):
    read_template(args)
    print("Resource changes: 1 to modify.")


def deployment_group_create(args):
    parameters, outputs = read_template(args)
    group, app = group_of(args.resource_group), parameters.get("appId", {}).get("value")
    location = parameters["location"]["value"]
    run = group["history"][args.name] = {"parameters": parameters}  # a failed run is listed too
    if location in cloud["closed"]:
        refuse("(RequestDisallowedByAzure) The selected region is currently not accepting new customers.")
    if group.setdefault("resources_in", location) != location:
        refuse("(InvalidResourceLocation)")
    resources = group.setdefault("resources", {})
    for kind in REGIONAL:
        if kind == cloud["failing"]:
            refuse(f"(DeploymentFailed) {kind}")
        resources[kind] = {"location": location}
    made = cloud["made"] | ({"appId": app} if app else {})
    bot = {"msaAppType": "SingleTenant" if app else "UserAssignedMSI", "msaAppId": made["appId"]}
    if resources.setdefault(BOT, {"location": "global", "properties": bot})["properties"] != bot:
        refuse("(InvalidBotData) A bot's app type and id cannot be changed.")
    run["outputs"] = {name: {"value": made[name]} for name in outputs}
    print("Bicep CLI is now installed.")
    return {"name": args.name, "properties": run}


def resource_list(args):
    """Like the real one, it leaves each resource's properties out."""
    group = group_of(args.resource_group)
    return group.get("foreign", []) + [
        {"type": kind, "name": NAME, "location": found["location"]}
        for kind, found in group.get("resources", {}).items()
    ]


def resource_show(args):
    found = group_of(args.resource_group)["resources"].get(args.resource_type)
    return found if found and args.name == NAME else refuse(f"(ResourceNotFound) {args.name}")


def webapp_deploy(args):
    if "resources_in" not in group_of(args.resource_group) or args.name != cloud["made"]["site"]:
        refuse(f"(ResourceNotFound) {args.name}")
    if cloud["restarting"]:
        cloud["restarting"] -= 1
        refuse("Deployment has been stopped due to SCM container restart.")
    with zipfile.ZipFile(args.src_path) as code:
        if "requirements.txt" not in code.namelist():
            refuse("Zip deployment failed: no requirements.txt at the root")
        cloud["build"] = code.read("bot/deploy/build.txt").decode()
    return {"status": 4}


TEMPLATE = ["--resource-group", "--name", "--template-file", "--parameters"]
CALLS = {
    "account show": (account_show, []),
    "ad app create": (ad_app_create, ["--display-name", "--sign-in-audience"]),
    "ad sp create": (ad_sp_create, ["--id"]),
    "ad sp list": (ad_sp_list, ["--spn"]),
    "ad app show": (ad_app_show, ["--id"]),
    "ad app federated-credential list": (credential_list, ["--id"]),
    "ad app federated-credential create": (credential_create, ["--id", "--parameters"]),
    "resource list": (resource_list, ["--resource-group"]),
    "resource show": (resource_show, ["--resource-group", "--name", "--resource-type"]),
    "group show": (group_show, ["--name"]),
    "group update": (group_update, ["--name", "--set"]),
    "group exists": (group_exists, ["--name"]),
    "group create": (group_create, ["--name", "--location"]),
    "deployment group list": (deployment_group_list, ["--resource-group"]),
    "deployment group what-if": (deployment_group_what_if, TEMPLATE),
    "deployment group create": (deployment_group_create, TEMPLATE),
    "webapp deploy": (
        webapp_deploy,
        ["--resource-group", "--name", "--src-path", "--type", "--async", "--track-status"],
    ),
}
CHOICES = {"--type": ["zip"], "--async": ["true", "false"], "--track-status": ["true", "false"]}


def answer(words):
    call = " ".join(words).split(" --")[0]
    cloud["calls"].append(call)
    handler, options = CALLS.get(call) or refuse(f"'{call}' is misspelled or not recognized")
    parser = argparse.ArgumentParser("az", allow_abbrev=False)
    for option in options:
        parser.add_argument(option, required=True, choices=CHOICES.get(option))
    if not call.startswith("ad "):
        parser.add_argument("--subscription", required=call != "account show")
    parser.add_argument("--output", choices=["json"])
    args = parser.parse_args(words[len(call.split()) :])
    if not cloud["signed_in"]:
        refuse("Please run 'az login' to setup account.")
    if getattr(args, "subscription", None) not in (None, cloud["subscription"], "Games"):
        refuse(f"Subscription '{args.subscription}' not found.")
    if call == cloud["failing"]:
        refuse("(RequestDisallowedByPolicy)")
    result = handler(args)
    if result is not None:
        # The default format is the user's to configure.
        print(json.dumps(result, indent=2) if args.output else "Name    State")


try:
    answer(sys.argv[1:])
finally:
    FILE.write_text(json.dumps(cloud))
