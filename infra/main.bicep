// Everything that one bot needs, in one resource group. `pickaxe deploy` applies this file.
// The bot signs in to Teams and to storage through a managed identity, so no secret exists.

@description('The region of the web app and its storage.')
param location string = resourceGroup().location

@description('The size of the App Service plan. It must allow Always On, which the free sizes do not.')
param sku string = 'B1'

@description('More environment variables for the bot. They show in the deployment history: no secrets.')
param settings object = {}

@description('The app registration that the bot is, which must trust the identity. If empty, the bot is the identity itself. Azure cannot change this later.')
param appId string = ''

// The web app, the bot and the storage account need names that are unique in all of Azure.
var suffix = uniqueString(resourceGroup().id)
var name = 'pickaxe-${suffix}'
var tableName = 'pickaxe'
var python = '3.12'
var packages = 'antenv/lib/python${python}/site-packages'
var tableDataContributor = '0a9a7e1f-b9d0-4cc4-a60d-0319b160aaa3'

resource identity 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31' = {
  name: name
  location: location
}

resource storage 'Microsoft.Storage/storageAccounts@2023-01-01' = {
  name: 'pickaxe${suffix}'
  location: location
  kind: 'StorageV2'
  sku: { name: 'Standard_LRS' }
  properties: {
    allowSharedKeyAccess: false
    allowBlobPublicAccess: false
    defaultToOAuthAuthentication: true
    supportsHttpsTrafficOnly: true
    minimumTlsVersion: 'TLS1_2'
  }

  resource tables 'tableServices' = {
    name: 'default'

    resource games 'tables' = {
      name: tableName
    }
  }
}

resource tableAccess 'Microsoft.Authorization/roleAssignments@2022-04-01' = {
  name: guid(storage.id, identity.id, tableDataContributor)
  scope: storage
  properties: {
    roleDefinitionId: subscriptionResourceId('Microsoft.Authorization/roleDefinitions', tableDataContributor)
    principalId: identity.properties.principalId
    // Without the type, Azure looks the identity up and may not find one so new.
    principalType: 'ServicePrincipal'
  }
}

resource plan 'Microsoft.Web/serverfarms@2023-12-01' = {
  name: name
  location: location
  kind: 'linux'
  sku: { name: sku, capacity: 1 }
  properties: { reserved: true }
}

resource site 'Microsoft.Web/sites@2023-12-01' = {
  name: name
  location: location
  kind: 'app,linux'
  identity: {
    type: 'UserAssigned'
    userAssignedIdentities: { '${identity.id}': {} }
  }
  properties: {
    serverFarmId: plan.id
    httpsOnly: true
    clientAffinityEnabled: false
    siteConfig: {
      linuxFxVersion: 'PYTHON|${python}'
      // App Service's own PYTHONPATH puts its agent's older libraries ahead of the pinned ones.
      appCommandLine: 'env PYTHONPATH=${packages} python -m bot serve --host 0.0.0.0 --port 8000'
      // Reminders and deadlines need the process to run while nobody is calling it.
      alwaysOn: true
      healthCheckPath: '/healthz'
      minTlsVersion: '1.2'
      ftpsState: 'Disabled'
    }
  }
}

var appType = empty(appId) ? 'UserAssignedMSI' : 'SingleTenant'
var botId = empty(appId) ? identity.properties.clientId : appId

var appSettings = {
  MicrosoftAppType: appType
  MicrosoftAppId: botId
  MicrosoftAppTenantId: identity.properties.tenantId
  PICKAXE_STORE: 'azure-table:${tableName}'
  PICKAXE_TABLE_ENDPOINT: storage.properties.primaryEndpoints.table
  AZURE_CLIENT_ID: identity.properties.clientId
  PICKAXE_PUBLIC_URL: 'https://${site.properties.defaultHostName}'
  SCM_DO_BUILD_DURING_DEPLOYMENT: 'true'
  WEBSITES_PORT: '8000'
}

resource siteSettings 'Microsoft.Web/sites/config@2023-12-01' = {
  parent: site
  name: 'appsettings'
  properties: union(appSettings, settings)
}

// On Linux, this is the switch that keeps what the process prints.
resource siteLogs 'Microsoft.Web/sites/config@2023-12-01' = {
  parent: site
  name: 'logs'
  properties: {
    httpLogs: { fileSystem: { enabled: true, retentionInDays: 7, retentionInMb: 35 } }
  }
  // A site takes one change at a time.
  dependsOn: [siteSettings]
}

resource noFtpPassword 'Microsoft.Web/sites/basicPublishingCredentialsPolicies@2023-12-01' = {
  parent: site
  name: 'ftp'
  properties: { allow: false }
  dependsOn: [siteLogs]
}

resource noUploadPassword 'Microsoft.Web/sites/basicPublishingCredentialsPolicies@2023-12-01' = {
  parent: site
  name: 'scm'
  properties: { allow: false }
  dependsOn: [noFtpPassword]
}

resource bot 'Microsoft.BotService/botServices@2022-09-15' = {
  name: name
  location: 'global'
  kind: 'azurebot'
  sku: { name: 'F0' }
  properties: {
    displayName: 'Pickaxe'
    endpoint: 'https://${site.properties.defaultHostName}/api/messages'
    msaAppType: appType
    // An app's id and a tenant's are not resource ids, whatever their names suggest to the linter.
    #disable-next-line use-resource-id-functions
    msaAppId: botId
    #disable-next-line use-resource-id-functions
    msaAppTenantId: identity.properties.tenantId
    msaAppMSIResourceId: empty(appId) ? identity.id : null
  }

  resource teams 'channels' = {
    name: 'MsTeamsChannel'
    location: 'global'
    properties: {
      channelName: 'MsTeamsChannel'
      properties: { isEnabled: true }
    }
  }
}

output appId string = botId
output principalId string = identity.properties.principalId
output site string = site.name
output url string = 'https://${site.properties.defaultHostName}'
output tableEndpoint string = storage.properties.primaryEndpoints.table
